uniform vec4 u[1];

#ifdef VERTEX
void main() { gl_Position = u_mvp * a_position; }
#else
void main() { o_color = u[0]; }
#endif
