/* Modelled in the straight pose. Sections are {y, half width, half depth, x, z, slope}. */
#include "body.h"

static void add_trunk(mesh *body) {
    static const section shirt[] = {
        {0.975F, 0.14F, 0.09F, 0, -0.004F, 0},     {0.95F, 0.18F, 0.124F, 0, -0.007F, 0},
        {0.99F, 0.172F, 0.118F, 0, -0.004F, 0},    {1.07F, 0.151F, 0.104F, 0, 0.003F, 0},
        {1.14F, 0.145F, 0.101F, 0, 0.006F, 0},     {1.22F, 0.155F, 0.11F, 0, 0.005F, 0},
        {1.31F, 0.17F, 0.123F, 0, 0.004F, 0},      {1.39F, 0.19F, 0.116F, 0, -0.002F, 0},
        {1.455F, 0.218F, 0.088F, 0, -0.011F, 0},   {1.495F, 0.155F, 0.07F, 0, -0.016F, -0.1F},
        {1.535F, 0.052F, 0.05F, 0, -0.016F, -0.3F}};
    static const section collar[] = {{1.512F, 0.062F, 0.06F, 0, -0.012F, -0.3F},
                                     {1.514F, 0.078F, 0.078F, 0, -0.011F, -0.3F},
                                     {1.546F, 0.063F, 0.065F, 0, -0.009F, -0.3F},
                                     {1.542F, 0.044F, 0.046F, 0, -0.009F, -0.3F}};
    static const section seat[] = {{0.84F, 0, 0, 0, -0.005F, 0},
                                   {0.845F, 0.05F, 0.05F, 0, -0.005F, 0},
                                   {0.885F, 0.11F, 0.082F, 0, -0.008F, 0},
                                   {0.94F, 0.15F, 0.1F, 0, -0.008F, 0},
                                   {1.02F, 0.14F, 0.092F, 0, 0, 0}};
    add_tube(body,
             &(tube){SECTIONS(shirt), .colour = SHIRT, .sides = 24, .squareness = 0.18F, .bone = HIPS,
                     .handovers = {{SPINE, 1.09F, 0.09F}, {CHEST, 1.25F, 0.09F}}},
             LEFT);
    add_tube(body, &(tube){SECTIONS(collar), .colour = WHITE, .sides = 16, .bone = CHEST}, LEFT);
    add_tube(body,
             &(tube){SECTIONS(seat), .colour = TROUSERS, .sides = 20, .squareness = 0.15F, .bone = HIPS},
             LEFT);
}

static void add_arm(mesh *body, body_side side) {
    static const section sleeve[] = {{0.915F, 0.025F, 0.028F, 0, 0, 0},
                                     {0.94F, 0.031F, 0.034F, 0, 0, 0},
                                     {1, 0.035F, 0.038F, 0, 0, 0},
                                     {1.07F, 0.044F, 0.046F, 0.002F, 0, 0},
                                     {1.12F, 0.042F, 0.043F, 0, 0, 0},
                                     {1.16F, 0.04F, 0.043F, 0, -0.002F, 0},
                                     {1.22F, 0.045F, 0.051F, 0, 0, 0},
                                     {1.31F, 0.048F, 0.056F, 0.002F, 0, 0},
                                     {1.38F, 0.054F, 0.062F, 0.002F, 0, 0},
                                     {1.435F, 0.06F, 0.066F, -0.006F, 0, 0},
                                     {1.474F, 0.052F, 0.056F, -0.024F, 0, 0},
                                     {1.488F, 0, 0, -0.055F, 0, 0}};
    static const section cuff[] = {{0.902F, 0.016F, 0.02F, 0, 0, 0},
                                   {0.896F, 0.028F, 0.033F, 0, 0, 0},
                                   {0.935F, 0.034F, 0.037F, 0, 0, 0},
                                   {0.94F, 0.028F, 0.031F, 0, 0, 0}};
    const vec3s origin = xyz(0.185F, 0, -0.01F);
    add_tube(body,
             &(tube){SECTIONS(sleeve), .colour = SHIRT, .sides = 14, .origin = origin, .bone = FOREARM,
                     .handovers = {{ARM, 1.14F, 0.045F}, {SHOULDER, 1.46F, 0.07F}}},
             side);
    add_tube(body, &(tube){SECTIONS(cuff), .colour = WHITE, .sides = 14, .origin = origin, .bone = FOREARM},
             side);
}

static void add_finger(mesh *body, int finger, body_side side) {
    static const float radii[FINGER_COUNT] = {0.0115F, 0.0098F, 0.01F, 0.0095F, 0.0085F};
    const pose straight = straight_pose();
    float radius = radii[finger];
    float base = finger == THUMB ? 0.019F : radius * 1.1F;
    float second = bone_offset(finger_bone(finger, 1)).y;
    float third = second + bone_offset(finger_bone(finger, 2)).y;
    float tip = third - fingertip_length(finger);
    const section sections[] = {{tip, 0, 0, 0, 0, 0},
                                {tip + 0.003F, radius * 0.6F, radius * 0.6F, 0, 0, 0},
                                {tip + 0.01F, radius * 0.85F, radius * 0.85F, 0, 0, 0},
                                {third, radius * 0.95F, radius * 0.92F, 0, 0, 0},
                                {second - 0.006F, radius, radius, 0, 0, 0},
                                {second + 0.006F, radius * 1.08F, radius * 1.05F, 0, 0, 0},
                                {-0.008F, base, base, 0, 0, 0},
                                {0.006F, base * 0.9F, base * 0.9F, 0, 0, 0},
                                {0.016F, 0, 0, 0, 0, 0}};
    add_tube(body,
             &(tube){SECTIONS(sections), .colour = SKIN, .sides = 7, .sharp = true,
                     .origin = model_frame(&straight, finger_bone(finger, 0)).position,
                     .bone = finger_bone(finger, 2),
                     .handovers = {{finger_bone(finger, 1), third, 0.008F},
                                   {finger_bone(finger, 0), second, 0.01F},
                                   {HAND, 0.006F, 0.012F}}},
             side);
}

static void add_hand(mesh *body, body_side side) {
    static const section palm[] = {{-0.102F, 0, 0, 0, 0.004F, 0},
                                   {-0.101F, 0.012F, 0.041F, 0, 0, -0.1F},
                                   {-0.07F, 0.016F, 0.044F, -0.001F, 0, 0},
                                   {-0.03F, 0.02F, 0.038F, -0.002F, 0, 0},
                                   {0, 0.018F, 0.025F, 0, 0, 0},
                                   {0.035F, 0.02F, 0.025F, 0, 0, 0}};
    const pose straight = straight_pose();
    add_tube(body,
             &(tube){SECTIONS(palm), .colour = SKIN, .sides = 12, .squareness = 0.25F,
                     .origin = model_frame(&straight, HAND).position, .bone = HAND,
                     .handovers = {{FOREARM, 0.008F, 0.025F}}},
             side);
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        add_finger(body, finger, side);
    }
}

static void add_leg(mesh *body, body_side side) {
    static const section trousers[] = {{0.085F, 0.034F, 0.038F, 0, 0, 0},
                                       {0.125F, 0.041F, 0.046F, 0, 0, 0},
                                       {0.22F, 0.044F, 0.049F, 0, -0.004F, 0},
                                       {0.36F, 0.059F, 0.066F, 0.002F, -0.012F, 0},
                                       {0.45F, 0.055F, 0.058F, 0, -0.004F, 0},
                                       {0.505F, 0.057F, 0.061F, 0, 0.005F, 0},
                                       {0.56F, 0.061F, 0.065F, 0, 0.004F, 0},
                                       {0.68F, 0.075F, 0.082F, 0, 0.005F, 0},
                                       {0.8F, 0.087F, 0.093F, -0.002F, 0.002F, 0},
                                       {0.87F, 0.1F, 0.102F, -0.015F, -0.006F, 0},
                                       {0.93F, 0.118F, 0.11F, -0.04F, -0.01F, 0},
                                       {0.99F, 0.1F, 0.085F, -0.05F, -0.006F, 0},
                                       {1, 0, 0, -0.05F, -0.005F, 0}};
    add_tube(body,
             &(tube){SECTIONS(trousers), .colour = TROUSERS, .sides = 16, .origin = {{0.09F, 0, 0}},
                     .bone = FOOT,
                     .handovers = {{SHIN, 0.095F, 0.035F}, {THIGH, 0.505F, 0.06F}, {HIPS, 0.92F, 0.09F}}},
             side);
}

/* A shoe lies along its tube, so here y runs from heel to toe and z points down. */
static void add_shoe(mesh *body, body_side side) {
    static const section upper[] = {{-0.068F, 0, 0, 0, -0.05F, 0},
                                    {-0.066F, 0.032F, 0.042F, 0, -0.056F, 0},
                                    {-0.02F, 0.044F, 0.054F, 0, -0.062F, 0},
                                    {0.035F, 0.044F, 0.05F, 0, -0.058F, 0},
                                    {0.085F, 0.047F, 0.033F, 0, -0.041F, 0},
                                    {0.135F, 0.05F, 0.025F, 0, -0.033F, 0},
                                    {0.2F, 0.036F, 0.019F, -0.004F, -0.028F, 0},
                                    {0.206F, 0, 0, -0.006F, -0.024F, 0}};
    static const section sole[] = {
        {-0.072F, 0, 0, 0, -0.014F, 0},          {-0.071F, 0.036F, 0.012F, 0, -0.013F, 0},
        {-0.03F, 0.046F, 0.014F, 0, -0.014F, 0}, {0.1F, 0.05F, 0.012F, 0, -0.012F, 0},
        {0.15F, 0.055F, 0.011F, 0, -0.011F, 0},  {0.206F, 0.038F, 0.01F, -0.004F, -0.012F, 0},
        {0.212F, 0, 0, -0.006F, -0.014F, 0}};
    tube shoe = {SECTIONS(upper),
                 .colour = ACCENT,
                 .sides = 12,
                 .squareness = 0.3F,
                 .origin = {{0.09F, 0, 0}},
                 .angles = {{90, 0, 0}},
                 .bone = FOOT,
                 .handovers = {{TOE, 0.135F, 0.025F}}};
    add_tube(body, &shoe, side);
    shoe.sections = sole;
    shoe.section_count = SN_COUNT(sole);
    shoe.colour = WHITE;
    shoe.sides = 8;
    shoe.squareness = 0.8F;
    add_tube(body, &shoe, side);
}

mesh make_body(sn_arena *arena) {
    mesh body = {.arena = arena};
    add_trunk(&body);
    add_head(&body);
    for (body_side side = LEFT; side <= RIGHT; side++) {
        add_arm(&body, side);
        add_hand(&body, side);
        add_leg(&body, side);
        add_shoe(&body, side);
    }
    bend_to_rest(&body);
    return body;
}
