#include "shaders.h"

#include <stdio.h>

#define QUOTED(...) #__VA_ARGS__
#define GLSL(...) "#version 330 core\n" QUOTED(__VA_ARGS__)

/* clang-format off */
static const char skinning[] = GLSL(
    layout(location = 0) in vec3 rest_position;
    layout(location = 1) in vec3 rest_normal;
    layout(location = 2) in uvec4 joints;
    layout(location = 3) in vec4 weights;
    uniform mat3x4 palette[MAX_JOINTS]; /* sinew's three rows are GLSL's three columns */
    uniform samplerBuffer morph_deltas; /* per vertex and morph: a position, then a normal */
    uniform float morph_weights[MAX_MORPHS];
    uniform int morph_count;
    uniform mat4 placement, view;
    out vec3 position, normal;

    void main() {
        vec3 p = rest_position;
        vec3 n = rest_normal;
        for (int i = 0; i < morph_count; i++) {
            int texel = 2 * (gl_VertexID * morph_count + i);
            p += morph_weights[i] * texelFetch(morph_deltas, texel).xyz;
            n += morph_weights[i] * texelFetch(morph_deltas, texel + 1).xyz;
        }
        mat3x4 skin = weights.x * palette[joints.x] + weights.y * palette[joints.y] +
                      weights.z * palette[joints.z] + weights.w * palette[joints.w];
        position = vec3(placement * vec4(vec4(p, 1) * skin, 1));
        normal = normalize(mat3(placement) * (inverse(mat3(skin)) * n));
        gl_Position = view * vec4(position, 1);
    }
);

static const char lighting[] = GLSL(
    in vec3 position, normal;
    uniform vec3 color, glow, eye, torch_position, torch_direction, torch_color, lamp_position, lamp_color;
    uniform float tiling; /* squares a metre, which show that the feet do not slide */
    uniform mat4 torch_view;
    uniform sampler2DShadow shadows;
    out vec4 pixel;

    /* A greater softness keeps what is near from being too bright. */
    vec3 torch_light(vec3 point, float softness) {
        vec3 way = point - torch_position;
        float along = dot(normalize(way), torch_direction);
        float cone = 0.2 * smoothstep(0.89, 0.95, along) + 0.8 * smoothstep(0.96, 0.99, along);
        vec4 seen = torch_view * vec4(point, 1);
        float lit = textureLod(shadows, seen.xyz / seen.w * 0.5 + 0.5, 0);
        return along > 0.89 ? torch_color * cone * lit / (softness + dot(way, way)) : vec3(0);
    }

    /* The beam shows in the mist. */
    vec3 haze() {
        float depth = min(distance(position, eye), 9);
        float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
        vec3 sum = vec3(0);
        for (int i = 0; i < 24; i++) {
            sum += torch_light(eye + normalize(position - eye) * depth * (i + jitter) / 24, 0.6);
        }
        return 0.005 * sum * depth / 24;
    }

    vec3 bulb_light(vec3 place, vec3 strength, vec3 n) {
        vec3 way = place - position;
        return strength * max(0, 0.2 + 0.8 * dot(n, normalize(way))) / (0.5 + dot(way, way));
    }

    void main() {
        vec3 n = normalize(normal);
        vec3 light = vec3(0.022, 0.033, 0.065) * (0.7 + 0.3 * n.y + 2.2 * max(0, dot(n, vec3(-0.6, 0.6, -0.5))));
        light += torch_light(position + 0.02 * n, 9) * max(0, dot(n, normalize(torch_position - position)));
        light += bulb_light(lamp_position, lamp_color, n);
        light += bulb_light(torch_position + 0.5 * torch_direction, 0.006 * torch_color, n); /* stray light */

        vec3 tile = floor((position - 0.013 * n) * tiling);
        float shade = 1 - 0.25 * fract(sin(dot(tile, vec3(12.9, 37.7, 78.2))) * 437.5);
        vec3 sky = mix(vec3(0.007, 0.012, 0.028), vec3(0.001, 0.002, 0.008), sqrt(max(0, normalize(position - eye).y)));
        vec3 seen = mix(sky, color * shade * light + glow, exp(-0.003 * dot(position - eye, position - eye)));
        pixel = vec4(pow(1 - exp(-seen - haze()), vec3(1 / 2.2)), 1);
    }
);

static const char depth_only[] = GLSL(void main() {});
/* clang-format on */

static void attach(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    char log[2048] = "";
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    (void)fputs(log, stderr);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint make_program(const char *fragment_source) {
    const GLuint program = glCreateProgram();
    GLint linked = 0;
    attach(program, GL_VERTEX_SHADER, skinning);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        (void)fprintf(stderr, "play: the shaders do not link: %s\n", log);
    }
    return linked ? program : 0;
}

GLuint make_lit_program(void) {
    return make_program(lighting);
}

GLuint make_depth_program(void) {
    return make_program(depth_only);
}

GLint uniform(const char *name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}
