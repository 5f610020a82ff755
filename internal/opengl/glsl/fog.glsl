uniform vec4 u[3];
#define COLOR u[0].rgb
#define EYE_DEPTH u[0].w
#define DENSITY u[1]
#define ENTER u[2]

VARYING vec2 v_coord;

#ifdef VERTEX
void main() {
	gl_Position = u_mvp * a_position;
	v_coord = vec2(dot(DENSITY, a_position), dot(ENTER, a_position));
}
#else
uniform sampler2D u_texture0, u_texture1;
void main() {
	o_color = vec4(COLOR, texture(u_texture0, vec2(v_coord.x, 0.5)).a * texture(u_texture1, vec2(EYE_DEPTH, v_coord.y)).a);
}
#endif
