#include "sweep/words.h"

#include "inspect/writer.h"

enum { MOST_LISTED = 5 };

static const char *number_text(const sn_sweeping *sweep, double number, int digits) {
    char text[SN_NUMBER_SIZE];
    if (!isfinite(number)) {
        return "infinity";
    }
    const bool is_whole = fabs(number) >= 100 && fabs(number) < 1e9 && digits < 4;
    return sn_copy_text(
        sweep->arena, sn_number_text((is_whole ? round(number) : number) + 0.0, is_whole ? 9 : digits, text));
}

const char *sn_rough_text(const sn_sweeping *sweep, double number) {
    return number_text(sweep, fabs(number) < 1e-5 ? 0 : number, 3);
}

const char *sn_value_text(const sn_sweeping *sweep, int32_t dial, double value) {
    const double step = pow(10, ceil(log10(8.0 * sweep->dials[dial].hair)));
    return number_text(sweep, round(value / step) * step, 5);
}

const char *sn_source_name(const sn_sweeping *sweep, const sn_factor_info *factor) {
    return factor->link != SINEW_NONE ? sweep->inspected->links[factor->link].source
                                      : factor->description->text;
}

const char *sn_dial_text(const sn_sweeping *sweep, int32_t dial) {
    const char *name = sweep->animator->controller_infos[dial].name;
    for (int32_t i = 0; i < sweep->inspected->reading_count && !name; i++) {
        const sn_factor_info *factor = &sweep->inspected->readings[i].factor;
        if (factor->controller == dial) {
            name = sn_source_name(sweep, factor);
        }
    }
    return name ? sn_format(sweep->arena, "\"%.60s\"", name) : "an inner file's controller";
}

const char *sn_use_text(const sn_sweeping *sweep, const sn_use *use) {
    if (!use->link) {
        return sn_format(sweep->arena, "controller \"%.60s\"", use->factor->text);
    }
    return use->link->name ? sn_format(sweep->arena, "link \"%.60s\"", use->link->name)
                           : sn_format(sweep->arena, "the link from %.80s", use->link->source);
}

const char *sn_rule_text(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_place *place = info->description->place;
    const bool is_inner = info->outermost != rule;
    return sn_format(sweep->arena, "%.100s (%s%sline %d)", info->label,
                     is_inner && place->file ? sn_file_name(place->file) : "", is_inner ? ", " : "",
                     (int)place->line);
}

const char *sn_joined(const sn_sweeping *sweep, const char *list, const char *joint, const char *item) {
    return *list ? sn_format(sweep->arena, "%s%s%s", list, joint, item) : item;
}

static const char *turned_text(const sn_sweeping *sweep, int32_t dial, float value) {
    if (dial < sweep->first_machine) {
        return sn_format(sweep->arena, "%s at %s", sn_dial_text(sweep, dial),
                         sn_value_text(sweep, dial, value));
    }
    const sn_rule_info *machine = &sweep->inspected->rules[sweep->machine_rules[dial - sweep->first_machine]];
    return sweep->inspected->branches[machine->first_branch + (int32_t)value].label;
}

const char *sn_setting_text(const sn_sweeping *sweep, const sn_setting *setting, int32_t but_for) {
    const char *list = "";
    int32_t count = 0;
    for (int32_t dial = 0; dial < sweep->dial_count; dial++) {
        const float value = setting->values[dial];
        if (dial != but_for && value != sweep->first.values[dial] && ++count <= MOST_LISTED) {
            list = sn_joined(sweep, list, ", ", turned_text(sweep, dial, value));
        }
    }
    if (count > MOST_LISTED) {
        list = sn_format(sweep->arena, "%s and %d more", list, (int)(count - MOST_LISTED));
    }
    if (setting->seconds > 0) {
        list = sn_joined(sweep, list, ", ",
                         sn_format(sweep->arena, "%s s gone by", sn_rough_text(sweep, setting->seconds)));
    }
    return *list ? sn_format(sweep->arena, " (with %s)", list) : "";
}
