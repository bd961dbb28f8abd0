/* Walks a resolved description, and lists its rules, branches, links and the factors of weights. */
#include "animator/machines.h"
#include "animator/stages.h"
#include "inspect/inside.h"

typedef struct listing {
    sn_inspecting *self;
    const sn_preparing *prep;
    sn_branch_info *branches;
    sn_link_info *links;
    sn_factor_info *factors;
    sn_reading_info *readings;
    bool *controller_is_used;
} listing;

/* Where the walk is. */
typedef struct position {
    const sn_names *link_names;
    int32_t runner; /* the animator file's rule that runs the file at hand, or none */
    int32_t rule, branch;
} position;

static void visit(listing *job, sn_value *value, position at);

const sn_value *sn_rule_key_of(const sn_value *rule, const char *name) {
    for (int32_t i = SN_RULE_OWN_KEYS; i < rule->count; i++) {
        if (strcmp(rule->type->keys.items[i - SN_RULE_OWN_KEYS].name, name) == 0) {
            return &rule->items[i];
        }
    }
    return NULL;
}

/* ---- Links */

/* A link from the pose may have no range, and is then shown over its points. */
static void find_range(sn_link_info *info) {
    const sn_value *keys = info->description->items;
    const sn_link *shape = &info->shape;
    info->min = shape->min;
    info->max = shape->max;
    if (keys[SN_LINK_RANGE].given || !(keys[SN_LINK_BONE].given || keys[SN_LINK_MORPH].given)) {
        return;
    }
    const sn_value *low = &keys[keys[SN_LINK_ABOVE].given ? SN_LINK_ABOVE : SN_LINK_BELOW];
    const sn_value *high = &keys[keys[SN_LINK_BELOW].given ? SN_LINK_BELOW : SN_LINK_ABOVE];
    if (keys[SN_LINK_CURVE].given) {
        info->min = shape->segments[1].x;
        info->max = shape->segments[shape->point_count].x;
    } else {
        info->min = low->given ? fmin(low->numbers[0], high->numbers[0]) - 1 : 0;
        info->max = low->given ? fmax(low->numbers[0], high->numbers[0]) + 1 : 1;
    }
    info->max += info->max == info->min;
}

static int32_t add_link(listing *job, const sn_value *link, const char *name, position at) {
    static const sn_controller weight = {.max = 1};
    const sn_preparing *prep = job->prep;
    const sn_value *keys = link->items;
    const int32_t index = job->self->shown.link_count;
    sn_link_info info = {link, name, .is_inner = at.runner != SINEW_NONE, .controller = SINEW_NONE,
                         .source = sn_source_label(prep, link)};
    sn_link_plan plan = {.reader = SINEW_NONE};
    if (keys[SN_LINK_CONTROLLER].given) {
        info.controller = keys[SN_LINK_CONTROLLER].index;
        info.shape = sn_shape_link(prep, keys, &prep->animator->controllers[info.controller]);
        info.shape.controller = (uint32_t)info.controller;
    } else if (keys[SN_LINK_STATE].given) {
        info.shape = sn_shape_link(prep, keys, &weight);
        info.shape.controller = (uint32_t)keys[SN_LINK_STATE].index;
    } else {
        const bool is_bone = keys[SN_LINK_BONE].given;
        info.shape = sn_shape_link(prep, keys, NULL);
        plan.reads_pose = true;
        plan.step.kind = is_bone ? SN_STEP_BONE : SN_STEP_MORPH;
        plan.step.as.source.component = (uint32_t)keys[SN_LINK_COMPONENT].index;
        plan.step.as.source.at = is_bone ? sn_bone_at(keys[SN_LINK_BONE].index)
                                         : prep->skeleton->morphs_at + (uint32_t)keys[SN_LINK_MORPH].index;
    }
    find_range(&info);
    job->self->link_plans = sn_grow(prep->scratch, job->self->link_plans, (size_t)index, sizeof plan);
    job->self->link_plans[index] = plan;
    *SN_PUSH(prep->scratch, job->links, job->self->shown.link_count) = info;
    return index;
}

static sn_factor_info factor_of(listing *job, const sn_value *factor, position at) {
    sn_arena *arena = job->prep->scratch;
    sn_factor_info info = {factor, "constant", .controller = SINEW_NONE};
    info.link = factor->key == &sn_link_key ? add_link(job, factor, NULL, at)
                                            : sn_names_find(at.link_names, factor->text);
    if (job->links && info.link != SINEW_NONE) {
        sn_link_info *link = &job->links[info.link];
        if (!link->is_used) {
            job->self->link_plans[info.link].reader = job->self->rule_plans[at.rule].reader;
        }
        link->is_used = true;
        info.controller = link->controller;
        info.label = link->name ? sn_format(arena, "link \"%s\"", link->name) : "link";
    } else if (factor->target.input != SN_INPUT_ONE) {
        info.controller = (sinew_controller)sn_followed_at(job->prep, factor->target.input)->link.controller;
        info.label = sn_format(arena, "controller \"%s\"", factor->text);
    }
    if (info.controller != SINEW_NONE) {
        job->controller_is_used[info.controller] = true;
    }
    return info;
}

static void visit_target(listing *job, const sn_value *target, position at) {
    sn_inspecting *self = job->self;
    const bool is_weight = target == &self->rules[at.rule].description->items[SN_RULE_WEIGHT];
    for (int32_t i = 0; i < target->count; i++) {
        const sn_factor_info info = factor_of(job, &target->items[i], at);
        *SN_PUSH(job->prep->scratch, job->readings, self->shown.reading_count) =
            (sn_reading_info){at.rule, target, info};
        if (is_weight) {
            int32_t count = self->shown.factor_count;
            *SN_PUSH(job->prep->scratch, self->factor_rules, count) = at.rule;
            *SN_PUSH(job->prep->scratch, job->factors, self->shown.factor_count) = info;
        }
    }
}

/* `file` are the items of one use of a file. */
static void visit_file(listing *job, sn_value *file, position at) {
    sn_names names = {0};
    const sn_value *links = &file[SN_FILE_LINKS];
    for (int32_t i = 0; i < links->count; i++) {
        const char *name = links->items[i].name;
        sn_names_add(&names, job->prep->scratch, name, add_link(job, &links->items[i], name, at));
    }
    at.link_names = &names;
    visit(job, &file[SN_FILE_RULES], at);
}

/* ---- Rules */

/* Returns the list whose items are its branches, or NULL. */
static const sn_value *plan_holding(const sn_value *rule, sn_rule_plan *plan) {
    const char *type = rule->type->name;
    if (plan->insides.machine) {
        plan->holding = SN_BY_STATE;
        return sn_rule_key_of(rule, "states");
    }
    if (plan->insides.triangles) {
        plan->holding = SN_BY_POINT;
        plan->place[0] = sn_rule_key_of(rule, "x")->target;
        plan->place[1] = sn_rule_key_of(rule, "y")->target;
        return sn_rule_key_of(rule, "points");
    }
    if (strcmp(type, "select") == 0) {
        plan->holding = SN_CHOSEN;
        plan->place[0] = sn_rule_key_of(rule, "choice")->target;
        return sn_rule_key_of(rule, "clips");
    }
    if (strcmp(type, "group") == 0 && sn_rule_key_of(rule, "crossfade")->given) {
        plan->holding = SN_CROSSFADED;
        plan->place[0] = sn_rule_key_of(rule, "crossfade")->target;
        return sn_rule_key_of(rule, "rules");
    }
    plan->holding = strcmp(type, "blend") == 0 ? SN_AVERAGED : SN_IN_ORDER;
    plan->clip = plan->insides.playheads ? sn_rule_key_of(rule, "clip")->index : SINEW_NONE;
    return NULL;
}

static sn_branch_info branch_of(const listing *job, int32_t rule, const sn_value *item, int32_t number) {
    sn_arena *arena = job->prep->scratch;
    const sn_holding holding = job->self->rule_plans[rule].holding;
    sn_branch_info info = {.place = item->place, .rule = rule, .clip = SINEW_NONE};
    if (holding == SN_BY_STATE) {
        info.label = sn_format(arena, "state \"%s\"", item->name);
    } else if (holding == SN_CHOSEN) {
        info.label = sn_format(arena, "choice %d", (int)number + 1);
        info.clip = item->index;
    } else if (holding == SN_CROSSFADED) {
        info.label = sn_format(arena, "step %d", (int)number + 1);
    } else {
        info.label =
            sn_point_label(arena, item, sn_rule_key_of(job->self->rules[rule].description, "y")->given);
        for (const sn_value *key = item->items; key < item->items + item->count; key++) {
            info.clip = key->key->kind == SN_KIND_CLIP && key->given ? key->index : info.clip;
        }
    }
    return info;
}

/* Their numbers follow each other, so all are listed before any is walked. */
static void visit_branches(listing *job, const sn_value *list, position at) {
    sn_inspected *shown = &job->self->shown;
    const int32_t first = job->self->rules[at.rule].first_branch = shown->branch_count;
    job->self->rules[at.rule].branch_count = list->count;
    for (int32_t i = 0; i < list->count; i++) {
        const sn_branch_info info = branch_of(job, at.rule, &list->items[i], i);
        *SN_PUSH(job->prep->scratch, job->branches, shown->branch_count) = info;
    }
    for (at.branch = first; job->branches && at.branch < first + list->count; at.branch++) {
        job->branches[at.branch].first = shown->rule_count;
        visit(job, &list->items[at.branch - first], at);
        job->branches[at.branch].end = shown->rule_count;
    }
}

static int32_t reader_for(const sn_inspecting *self, int32_t index, int32_t parent) {
    if (parent == SINEW_NONE) {
        return index;
    }
    const int32_t outer = self->rule_plans[parent].reader;
    const sn_value *rule = self->rules[outer].description;
    return sn_own_step_count(rule) == rule->step_count ? outer : index;
}

static int32_t previous_of(const sn_inspecting *self, int32_t index, position at) {
    int32_t before = index - 1;
    while (before > at.rule && self->rules[before].parent != at.rule) {
        before = self->rules[before].parent;
    }
    const bool is_averaged = at.rule != SINEW_NONE && self->rule_plans[at.rule].holding == SN_AVERAGED;
    return before > at.rule && self->rules[before].branch == at.branch && !is_averaged ? before : SINEW_NONE;
}

static void find_handles(const sinew_animator *animator, sn_insides insides, sn_rule_info *info) {
    const sn_playing *playing = animator->plan.playing;
    info->machine = info->slot = SINEW_NONE;
    for (uint32_t i = 0; playing && insides.machine && i < playing->machine_count; i++) {
        info->machine = playing->machines[i] == insides.machine ? (sinew_machine)i : info->machine;
    }
    for (uint32_t i = 0; playing && insides.slot && i < playing->slot_count; i++) {
        info->slot = playing->slots[i] == insides.slot ? (sinew_slot)i : info->slot;
    }
}

static void visit_rule(listing *job, sn_value *rule, position at) {
    sn_inspecting *self = job->self;
    sn_arena *arena = job->prep->scratch;
    const sn_value *keys = rule->items;
    const sn_rule_info *parent = at.rule != SINEW_NONE ? &self->rules[at.rule] : NULL;
    const bool is_enabled = sn_flag(&keys[SN_RULE_ENABLED]) && !(parent && parent->dropped == SN_DISABLED);
    const int32_t index = rule->index = self->shown.rule_count;
    sn_rule_info info = {.description = rule,
                         .label = sn_rule_label(arena, rule),
                         .parent = at.rule,
                         .branch = at.branch,
                         .depth = parent ? parent->depth + 1 : 0,
                         .outermost = at.runner != SINEW_NONE ? at.runner : index,
                         .dropped = is_enabled ? SN_EMPTY : SN_DISABLED,
                         .is_inverted = sn_flag(&keys[SN_RULE_INVERT_WEIGHT]),
                         .adds = keys[SN_RULE_MODE].index == SN_MODE_OVERLAY || rule->type->additive,
                         .first_factor = self->shown.factor_count,
                         .factor_count = keys[SN_RULE_WEIGHT].count};
    sn_rule_plan plan = {.clip = SINEW_NONE,
                         .previous = previous_of(self, index, at),
                         .reader = reader_for(self, index, at.rule),
                         .goal = sn_plan_goal(job->prep, rule)};
    if (rule->type->insides) {
        plan.insides = rule->type->insides(rule->data);
    }
    const sn_value *branches = plan_holding(rule, &plan);
    find_handles(job->prep->animator, plan.insides, &info);
    self->rule_plans = sn_grow(arena, self->rule_plans, (size_t)index, sizeof plan);
    self->rule_plans[index] = plan;
    *SN_PUSH(arena, self->rules, self->shown.rule_count) = info;

    at.rule = index;
    at.branch = SINEW_NONE;
    for (sn_value *key = rule->items; key < rule->items + rule->count; key++) {
        if (key == branches) {
            visit_branches(job, key, at);
        } else {
            visit(job, key, at);
        }
    }
    self->rules[index].end = self->shown.rule_count;
}

static void visit(listing *job, sn_value *value, position at) {
    const sn_kind kind = value->key->kind;
    if (value->type) {
        visit_rule(job, value, at);
    } else if (kind == SN_KIND_FRACTION || kind == SN_KIND_QUANTITY) {
        visit_target(job, value, at);
    } else if (kind == SN_KIND_ANIMATOR) {
        at.runner = job->self->rules[at.rule].outermost;
        visit_file(job, value->items - SN_FILE_RULES, at);
    } else if (kind == SN_KIND_CONTROLLER || kind == SN_KIND_VECTOR_INPUT || kind == SN_KIND_ROTATION_INPUT) {
        if (value->text) {
            job->controller_is_used[value->index] = true;
        }
    } else if (kind != SN_KIND_BONES) {
        for (int32_t i = 0; i < value->count; i++) {
            visit(job, &value->items[i], at);
        }
    }
}

void sn_list_contents(sn_inspecting *self, const sn_preparing *prep) {
    const sn_update_plan *plan = &prep->animator->plan;
    listing job = {self, prep,
                   .controller_is_used = SN_NEW(prep->scratch, bool, prep->animator->all_controller_count)};
    visit_file(&job, prep->sources->description->items, (position){NULL, SINEW_NONE, SINEW_NONE, SINEW_NONE});
    for (uint32_t i = plan->connection_count; i > 0; i--) {
        job.controller_is_used[plan->connections[i - 1].from] |=
            job.controller_is_used[plan->connections[i - 1].to];
    }
    self->shown.description = prep->sources->description;
    self->shown.rules = self->rules;
    self->shown.branches = job.branches;
    self->shown.links = job.links;
    self->shown.factors = job.factors;
    self->shown.readings = job.readings;
    self->shown.controller_is_used = job.controller_is_used;
}
