/* The rules as a table: numbers on the left, and an indented tree on the right. */
#include <stdio.h>

#include "animator/keys.h"
#include "cli/explain.h"
#include "cli/output.h"
#include "inspect/writer.h"

enum { LINE_WIDTH = 100, INDENT = 2, MOST_LISTED_BONES = 8, MOST_IDLE_POINTS = 3 };

/* What is NULL stays empty. */
typedef struct row {
    const char *line, *weight, *shows, *moved, *turned;
    int depth;
    const char *text;
} row;

static const char *or_blank(const char *text) {
    return text ? text : "";
}

static void print_row(const sn_explanation *self, row own) {
    printf("%5s %7s %6s", or_blank(own.line), or_blank(own.weight), or_blank(own.shows));
    if (self->bone != SINEW_NONE) {
        printf(" %8s %7s", or_blank(own.moved), or_blank(own.turned));
    }
    printf("  %*s%s\n", own.depth * INDENT, "", sn_printable(self->arena, own.text));
}

static const char *number(const sn_explanation *self, double value) {
    return sn_number_text(fabs(value) < 1e-6 ? 0 : value, fabs(value) < 100 ? 3 : 6,
                          SN_NEW(self->arena, char, SN_NUMBER_SIZE));
}

static const char *line_of(const sn_explanation *self, const sn_place *place) {
    return self->has_lines ? number(self, place->line) : NULL;
}

/* In these two, rounding never makes a little look like none, or most like all. */
static const char *weight_text(const sn_explanation *self, float weight) {
    if (weight > 0 && weight < 0.001F) {
        return "<0.001";
    }
    return weight > 0.999F && weight < 1 ? ">0.999"
                                         : number(self, weight < 1 ? round(weight * 1e3) / 1e3 : weight);
}

static const char *percent(const sn_explanation *self, float share) {
    if (share > 0 && share < 0.01F) {
        return "<1%";
    }
    return share > 0.99F && share < 0.99999F ? ">99%" : sn_format(self->arena, "%.0f%%", share * 100);
}

static const char *playing_text(const sn_explanation *self, sn_playing_state playing) {
    return sn_format(self->arena, "\"%s\" at %.2f s",
                     sn_clip_name(self->inspection->inspected->animator, playing.clip), playing.seconds);
}

/* With the name of the link or controller that gives it, if it is that simple. */
static const char *position_text(const sn_explanation *self, const sn_value *target, float value) {
    const char *name = target->count == 1 && target->items->text ? target->items->text : target->key->name;
    return sn_format(self->arena, "%s %s", name, number(self, value));
}

static const char *place_text(const sn_explanation *self, const sn_value *rule, const sn_rule_state *state) {
    const sn_value *x = sn_rule_key_of(rule, "x");
    const sn_value *y = sn_rule_key_of(rule, "y");
    if (!x) {
        return sn_format(self->arena, " at %s of the way", percent(self, lanes_clamp(state->x, 0, 1)));
    }
    return y->given ? sn_format(self->arena, " at %s, %s", position_text(self, x, state->x),
                                position_text(self, y, state->y))
                    : sn_format(self->arena, " at %s", position_text(self, x, state->x));
}

/* What it is doing, as words to follow its label. */
static const char *activity_of(const sn_explanation *self, int32_t rule) {
    const sn_rule_info *info = &self->inspection->inspected->rules[rule];
    const sn_rule_state *state = &self->inspection->rules[rule];
    const sn_value *file = sn_rule_key_of(info->description, "file");
    const bool is_named = info->description->items[SN_RULE_NAME].given;
    if (file && file->file && is_named && self->has_lines) {
        return sn_format(self->arena, " runs %s", sn_file_name(file->text));
    }
    if (info->machine != SINEW_NONE) {
        return state->machine.fade < 1
                   ? sn_format(self->arena, ", %s through a fade", percent(self, state->machine.fade))
                   : "";
    }
    if (info->branch_count > 0) {
        return place_text(self, info->description, state);
    }
    if (state->goal.is_set) {
        const float *at = state->goal.at;
        const char *goal = sn_format(self->arena, ", goal at [%.3f, %.3f, %.3f]", at[0], at[1], at[2]);
        return state->goal.miss >= 5e-4F
                   ? sn_format(self->arena, "%s, misses it by %.3f", goal, state->goal.miss)
                   : goal;
    }
    if (state->playing.clip == SINEW_NONE || info->end > rule + 1) {
        return "";
    }
    return info->slot != SINEW_NONE || is_named
               ? sn_format(self->arena, " plays %s", playing_text(self, state->playing))
               : sn_format(self->arena, " at %.2f s", state->playing.seconds);
}

static void print_factors(const sn_explanation *self, int32_t rule, int depth) {
    const sn_inspection *inspection = self->inspection;
    const sn_rule_info *info = &inspection->inspected->rules[rule];
    if (info->is_inverted) {
        print_row(self, (row){.depth = depth, .text = "| inverted: it takes 1 minus its weight"});
    }
    for (int32_t i = 0; i < info->factor_count; i++) {
        const int32_t factor = info->first_factor + i;
        const sn_factor_info *own = &inspection->inspected->factors[factor];
        const char *value = weight_text(self, inspection->factors[factor]);
        const char *word = i > 0 ? " times" : "weight";
        char source[SN_NOTE_SIZE];
        if (!*sn_source_of(inspection, factor, source) && info->factor_count == 1 && !info->is_inverted) {
            return;
        }
        const char *text = value;
        if (*source) {
            text = own->link != SINEW_NONE
                       ? sn_format(self->arena, "%s from %s, as %s", value,
                                   own->description->text ? own->label : "its link", source)
                       : sn_format(self->arena, "%s, as %s", value, source);
        }
        const char *mark = inspection->rules[rule].held_by == i ? "  <- holds it down" : "";
        print_row(self, (row){.depth = depth, .text = sn_format(self->arena, "| %s %s%s", word, text, mark)});
    }
}

static void print_rules(const sn_explanation *self, int32_t first, int32_t end, int depth);

static const char *branch_text(const sn_explanation *self, int32_t index) {
    const sn_inspected *inspected = self->inspection->inspected;
    const sn_branch_info *branch = &inspected->branches[index];
    const sn_rule_info *rule = &inspected->rules[branch->rule];
    const sn_rule_state *state = &self->inspection->rules[branch->rule];
    const bool has_weight = self->inspection->branches[index].weight > 0;
    if (rule->machine != SINEW_NONE) {
        return state->machine.state == index - rule->first_branch
                   ? sn_format(self->arena, "%s, active for %.2f s", branch->label, state->machine.seconds)
                   : sn_format(self->arena, "%s%s", branch->label,
                               has_weight ? ", fading out" : " - not active");
    }
    if (branch->clip != SINEW_NONE) {
        return sn_format(
            self->arena, "%s: %s", branch->label,
            has_weight ? playing_text(self, self->inspection->branches[index].playing)
                       : sn_format(self->arena, "\"%s\"", sn_clip_name(inspected->animator, branch->clip)));
    }
    return has_weight || self->lists_all || branch->first == branch->end
               ? branch->label
               : sn_format(self->arena, "%s: %s", branch->label, inspected->rules[branch->first].label);
}

static void print_branches(const sn_explanation *self, const sn_rule_info *rule, int depth) {
    const int32_t end = rule->first_branch + rule->branch_count;
    int idle_count = 0;
    for (int32_t i = rule->first_branch; i < end; i++) {
        idle_count += !(self->inspection->branches[i].weight > 0);
    }
    const bool sums_up = idle_count > MOST_IDLE_POINTS && rule->machine == SINEW_NONE && !self->lists_all;
    for (int32_t i = rule->first_branch; i < end; i++) {
        const sn_branch_info *branch = &self->inspection->inspected->branches[i];
        const float weight = self->inspection->branches[i].weight;
        if (weight > 0 || !sums_up) {
            print_row(self, (row){line_of(self, branch->place), weight_text(self, weight), .depth = depth,
                                  .text = branch_text(self, i)});
        }
        if (weight > 0 || self->lists_all) {
            print_rules(self, branch->first, branch->end, depth + 1);
        }
    }
    if (sums_up) {
        print_row(
            self,
            (row){.weight = "0", .depth = depth, .text = sn_format(self->arena, "%d others", idle_count)});
    }
}

static void print_rule(const sn_explanation *self, int32_t rule, int depth) {
    const sn_inspection *inspection = self->inspection;
    const sn_rule_info *info = &inspection->inspected->rules[rule];
    const sn_rule_state *state = &inspection->rules[rule];
    const sn_cause cause = sn_cause_of(inspection, rule, self->bone);
    char note[SN_NOTE_SIZE];
    row own = {line_of(self, info->description->place), weight_text(self, state->weight), .depth = depth};
    own.text = sn_format(self->arena, "%s%s%s%s", info->label,
                         cause.idle == SN_WORKS || cause.idle == SN_NO_CHANGE ? activity_of(self, rule) : "",
                         cause.idle == SN_WORKS ? "" : " - ",
                         sn_note_of(inspection, rule, cause.idle, cause.blamed, note));
    if (cause.idle == SN_HIDDEN && self->has_lines) {
        own.text = sn_format(self->arena, "%s, line %d", own.text,
                             (int)inspection->inspected->rules[cause.blamed].description->place->line);
    }
    if (cause.idle == SN_WORKS) {
        own.shows = percent(self, cause.shown);
        own.moved = sn_format(self->arena, "%.4f", cause.moved);
        own.turned = sn_format(self->arena, "%.1f", cause.turned);
    }
    print_row(self, own);
    if (info->dropped == SN_WORKS && (self->lists_all || cause.idle != SN_OUTSIDE_MASK)) {
        print_factors(self, rule, depth + 1);
    }
    if (!self->lists_all && cause.idle != SN_WORKS && cause.idle != SN_NO_CHANGE) {
        return;
    }
    if (info->branch_count > 0) {
        print_branches(self, info, depth + 1);
    } else {
        print_rules(self, rule + 1, info->end, depth + 1);
    }
}

static void print_rules(const sn_explanation *self, int32_t first, int32_t end, int depth) {
    for (int32_t rule = first; rule < end; rule = self->inspection->inspected->rules[rule].end) {
        print_rule(self, rule, depth);
    }
}

static void print_controllers(const sn_explanation *self) {
    const sinew_animator *animator = self->inspection->inspected->animator;
    int column = 0;
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        const sinew_controller_info *info = &animator->controller_infos[i];
        const float *vector = self->playback->vectors[i];
        const char *value = info->vector_size == 3
                                ? sn_format(self->arena, "%.4g,%.4g,%.4g", vector[0], vector[1], vector[2])
                                : number(self, self->inspection->controllers[i]);
        const char *text = sn_format(self->arena, "  %s=%s", sn_printable(self->arena, info->name), value);
        if (column > 0 && column + (int)strlen(text) > LINE_WIDTH) {
            column = 0;
            printf("\n");
        }
        column += info->vector_size == 4 ? 0 : printf("%s", text);
    }
    printf("%s\n", column > 0 ? "\n" : "");
}

static void print_rest(const sn_explanation *self) {
    const sinew_model *model = self->playback->subject.model;
    const float *shares = self->inspection->rest_shares;
    const char *names = "";
    float most = 0;
    int count = 0;
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        if (shares[bone] > 1e-6F && (self->bone == SINEW_NONE || self->bone == bone)) {
            most = fmaxf(most, shares[bone]);
            names = count < MOST_LISTED_BONES ? sn_format(self->arena, "%s%s%s", names, sn_comma(count),
                                                          sinew_get_bone(model, bone)->name)
                                              : names;
            count++;
        }
    }
    if (count > MOST_LISTED_BONES) {
        names = count == sinew_bone_count(model)
                    ? "every bone"
                    : sn_format(self->arena, "%s and %d more", names, count - MOST_LISTED_BONES);
    }
    if (count > 0) {
        printf("\nThe rest pose shows through, by %s%s, in %s.\n", count > 1 ? "up to " : "",
               percent(self, most), sn_printable(self->arena, names));
    }
}

void sn_print_explanation(const sn_explanation *self) {
    const sn_subject *subject = &self->playback->subject;
    printf("%s at %.3f s\n", sn_printable(self->arena, sn_file_name(subject->path)), self->seconds);
    print_controllers(self);
    print_row(self, (row){self->has_lines ? "line" : NULL, "weight", "shows", "moved", "turned", 0, "rule"});
    print_rules(self, 0, self->inspection->inspected->rule_count, 0);
    print_rest(self);
    if (self->bone != SINEW_NONE) {
        const sinew_mat3x4 *matrix = &self->inspection->model[self->bone];
        printf("\n%s ends at [%.3f, %.3f, %.3f]. Moves are in the model's units, and turns in degrees.\n",
               sn_printable(self->arena, sinew_get_bone(subject->model, self->bone)->name), matrix->m[0][3],
               matrix->m[1][3], matrix->m[2][3]);
    }
}
