// A surface under several lights at once. Its maps are fetched once, and each light's term is
// clamped as a pass of its own would be. EACH_DIRECT and EACH_AMBIENT repeat a statement for the
// lights of that sort.

uniform vec4 u[10 + 8 * (DIRECT + AMBIENT)];
#define EYE u[0].xyz
#define HANDEDNESS u[0].w
#define MATRIX(k, st) vec2(dot(u[k].xyw, st), dot(u[k + 1].xyw, st))
#define TINT u[7]
#define DIFFUSE_COLOR u[8].rgb
#define SPECULAR_COLOR u[9].rgb

#define LIGHT(i, k) u[10 + 8 * i + k]
#define POSITION(i) LIGHT(i, 0).xyz
#define BIT(i) LIGHT(i, 0).w
#define COLOR(i) LIGHT(i, 1).rgb
#define GLOSS(i) LIGHT(i, 1).w
#define PLANE(i, k) (dot(LIGHT(i, 2 + k).xyz, v_position) + LIGHT(i, 2 + k).w)
#define IMAGE(i) LIGHT(i, 6)
#define LIMITS(i) LIGHT(i, 7)

VARYING vec3 v_position; // from the eye
VARYING vec2 v_bump, v_diffuse, v_specular;
VARYING vec3 v_tint;
// The vector to a light in tangent space is linear in the light's position, so these four give
// for any number of lights what interpolating that vector would.
VARYING vec3 v_tangent, v_bitangent, v_normal, v_inFrame;
// The half vector is not, and on a large triangle differs visibly from one made at each pixel.
#if SPECULAR
#define DECLARE_HALF(i) VARYING vec3 v_half##i;
EACH_DIRECT(DECLARE_HALF)
#endif

#ifdef VERTEX

void main() {
	gl_Position = u_mvp * a_position;
	vec3 st = vec3(a_st, 1.0);
	v_bump = MATRIX(1, st);
	v_diffuse = MATRIX(3, st);
	v_specular = MATRIX(5, st);
	v_tint = a_color.rgb * TINT.x + TINT.y;

	mat3 frame = mat3(a_tangent, a_bitangent, a_normal);
	vec3 p = a_position.xyz - EYE;
	v_position = p;
	v_tangent = a_tangent;
	v_bitangent = a_bitangent;
	v_normal = a_normal;
	v_inFrame = p * frame;
#if SPECULAR
	vec3 toEye = normalize(-p);
#define SET_HALF(i) v_half##i = (normalize(POSITION(i) - p) + toEye) * frame;
	EACH_DIRECT(SET_HALF)
#endif
}

#else

uniform sampler2D u_texture0, u_texture1, u_texture2;

#if SAMPLES > 0
uniform sampler2DMS u_mask;
int shadows[SAMPLES];
#else
uniform sampler2D u_mask;
int shadows;
#endif

void readMask() {
#if SAMPLES > 0
	for (int s = 0; s < SAMPLES; s++) shadows[s] = int(packUnorm4x8(texelFetch(u_mask, ivec2(gl_FragCoord.xy), s)));
#else
	shadows = int(packUnorm4x8(texelFetch(u_mask, ivec2(gl_FragCoord.xy), 0)));
#endif
}

// unshadowed returns the share of the fragment that is outside a light's shadow.
float unshadowed(float bit) {
#if SAMPLES > 0
	int lit = 0;
	for (int s = 0; s < SAMPLES; s++) lit |= (shadows[s] & int(bit)) == 0 ? 1 << s : 0;
	return float(bitCount(lit & gl_SampleMaskIn[0])) / float(max(bitCount(gl_SampleMaskIn[0]), 1));
#else
	return float((shadows & int(bit)) == 0);
#endif
}

#if SAMPLED
uniform sampler2D u_texture3, u_texture4;
#define BEAM(i) (texture(u_texture3, vec2(PLANE(i, 0), PLANE(i, 1)) / PLANE(i, 2)).rgb * texture(u_texture4, vec2(PLANE(i, 3), 0.5)).rgb)
#else
uniform usamplerBuffer u_table;

float byteOf(uint entry, int k) { return float(int((entry >> 8 * k) & 255u)); }

float fromTable(vec2 at, float along, vec4 image, vec2 falloff) {
	at = clamp(at, vec2(0.0), image.xy);
	vec2 whole = floor(at), f = at - whole;
	uint e = texelFetch(u_table, int(whole.y * image.z + whole.x + image.w)).r;
	float across = mix(mix(byteOf(e, 0), byteOf(e, 1), f.x), mix(byteOf(e, 2), byteOf(e, 3), f.x), f.y);
	along = clamp(along, 0.0, falloff.y - falloff.x);
	e = texelFetch(u_table, int(floor(along) + falloff.x)).r;
	return across * mix(byteOf(e, 0), byteOf(e, 1), fract(along)) * (1.0 / 65025.0);
}
#define BEAM(i) fromTable(vec2(PLANE(i, 0), PLANE(i, 1)) * (1.0 / PLANE(i, 2)), PLANE(i, 3), IMAGE(i), LIMITS(i).xy)
#endif

// The engine looks unit vectors up in a cube map whose texels are this much too short.
const float cubeLength = 254.0 / 255.0;
// What that cube map holds for an ambient light.
const vec3 ambientDirection = vec3(255.0, 29.0, 227.0) / 127.5 - 1.0;

float incidence(vec3 n, vec3 l) { return dot(n, l) * inversesqrt(dot(l, l)) * cubeLength; }

float highlight(vec3 n, vec3 h) {
	float t = clamp(dot(n, h) * inversesqrt(dot(h, h)) * (1024.0 / 255.0) - 767.0 / 255.0, 0.0, 1.0);
	return t * t;
}

void main() {
#if FLAT
	vec3 n = vec3(1.0, 1.0, 255.0) / 255.0;
#else
	vec3 n = texture(u_texture0, v_bump).agb * 2.0 - 1.0;
#endif
	vec3 diffuse = DIFFUSE_COLOR * v_tint;
#if !WHITE
	diffuse *= texture(u_texture1, v_diffuse).rgb;
#endif
#if SPECULAR
	vec3 specular = texture(u_texture2, v_specular).rgb * SPECULAR_COLOR * v_tint;
#define SURFACE(i) (diffuse + specular * (highlight(n, v_half##i) * GLOSS(i)))
#else
#define SURFACE(i) diffuse
#endif
	readMask();
	// The triangle's own plane decides whether it faces a light.
	vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position))) * HANDEDNESS;
	float faceOffset = dot(face, v_position);
	mat3 frame = mat3(v_tangent, v_bitangent, v_normal);

#define TO_LIGHT(i) (POSITION(i) * frame - v_inFrame)
#define FACES(i) float(dot(face, POSITION(i)) + LIMITS(i).z >= faceOffset)
#define TERM(i, amount, surface) clamp(amount * unshadowed(BIT(i)) * BEAM(i) * COLOR(i) * surface, 0.0, 1.0)
#define ADD_DIRECT(i) sum += TERM(i, incidence(n, TO_LIGHT(i)) * FACES(i), SURFACE(i));
#define ADD_AMBIENT(i) sum += TERM(i, dot(n, ambientDirection), diffuse);
	vec3 sum = vec3(0.0);
	EACH_DIRECT(ADD_DIRECT)
	EACH_AMBIENT(ADD_AMBIENT)
	o_color = vec4(sum, 0.0);
}

#endif
