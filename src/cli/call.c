#include "cli/call.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "formats/json.h"

const sn_place sn_the_command = {.file = "sinew"};

void sn_bad_call(sn_call *call, const char *format, ...) {
    call->is_bad = true;
    va_list list;
    va_start(list, format);
    sn_report_list(call->load, SINEW_ERROR_VALUE, &sn_the_command, format, list);
    va_end(list);
    sn_give_up(call->load);
}

static const sn_option *find_option(sn_call *call, const char *name) {
    const sn_option *const lists[] = {call->command->shared_options, call->command->options};
    sn_suggestion suggestion = {.load = call->load, .wrong = name};
    for (size_t i = 0; i < SN_COUNT(lists); i++) {
        for (const sn_option *option = lists[i]; option && option->name; option++) {
            if (strcmp(option->name, name) == 0 || (option->alias && strcmp(option->alias, name) == 0)) {
                return option;
            }
            sn_suggest(&suggestion, option->name);
        }
    }
    sn_bad_call(call, "%s has no option \"%s\"%s", call->command->name, name,
                sn_suggestion_text(&suggestion));
}

/* Takes "--name", "--name=value" or "--name" "value". Returns how many words that was. */
static int take_option(sn_call *call, char **words) {
    const size_t name_length = strcspn(words[0], "=");
    const sn_option *option = find_option(call, sn_format(call->arena, "%.*s", (int)name_length, words[0]));
    const char *attached = words[0][name_length] ? words[0] + name_length + 1 : NULL;
    if (option->value && !option->repeats && sn_given(call, option->name)) {
        sn_bad_call(call, "%s is given twice", option->name);
    }
    if (!option->value && attached) {
        sn_bad_call(call, "%s takes no value", option->name);
    }
    const char *value = attached ? attached : words[1];
    if (option->value && !value) {
        sn_bad_call(call, "%s needs a value: %s %s", option->name, option->name, option->value);
    }
    *SN_PUSH(call->arena, call->arguments, call->argument_count) =
        (sn_argument){option, option->value ? value : ""};
    return option->value && !attached ? 2 : 1;
}

void sn_parse_arguments(sn_call *call, char **words) {
    for (bool only_files = false; *words;) {
        if (only_files || (*words)[0] != '-') {
            *SN_PUSH(call->arena, call->files, call->file_count) = *words++;
        } else if (strcmp(*words, "--") == 0) {
            only_files = true;
            words++;
        } else {
            words += take_option(call, words);
        }
    }
    if (call->file_count == 0) {
        sn_bad_call(call, "%s needs a file", call->command->name);
    }
    if (call->file_count > 1 && !call->command->takes_many_files) {
        sn_bad_call(call, "%s takes one file, but \"%s\" is a second", call->command->name, call->files[1]);
    }
}

const char *sn_given(const sn_call *call, const char *option) {
    for (int32_t i = 0; i < call->argument_count; i++) {
        if (strcmp(call->arguments[i].option->name, option) == 0) {
            return call->arguments[i].value;
        }
    }
    return NULL;
}

const char *sn_required(sn_call *call, const char *option, const char *what) {
    const char *value = sn_given(call, option);
    if (!value || !*value) {
        sn_bad_call(call, "%s needs %s", call->command->name, what);
    }
    return value;
}

void sn_refuse_both(sn_call *call, const char *option, const char *other) {
    if (sn_given(call, option) && sn_given(call, other)) {
        sn_bad_call(call, "%s does not go with %s", option, other);
    }
}

void sn_refuse_without(sn_call *call, const char *option, const char *needed) {
    if (sn_given(call, option) && !sn_given(call, needed)) {
        sn_bad_call(call, "%s needs %s", option, needed);
    }
}

sn_number_list sn_parse_numbers(sn_call *call, const char *text, char separator) {
    sn_number_list numbers = {0};
    for (char *part = sn_copy_text(call->arena, text); part;) {
        char *next = strchr(part, separator);
        if (next) {
            *next++ = '\0';
        }
        double number = 0;
        if (!sn_parse_number(part, &number) || fabs(number) > FLT_MAX) {
            return (sn_number_list){0};
        }
        *SN_PUSH(call->arena, numbers.values, numbers.count) = (float)number;
        part = next;
    }
    return numbers;
}

int32_t sn_given_whole(sn_call *call, const char *option, int32_t least, int32_t most, int32_t absent) {
    const char *text = sn_given(call, option);
    double number = absent;
    if (text &&
        (!sn_parse_number(text, &number) || number < least || number > most || number != floor(number))) {
        sn_bad_call(call, "%s takes a whole number from %d to %d, not \"%s\"", option, (int)least, (int)most,
                    text);
    }
    return (int32_t)number;
}

float sn_given_amount(sn_call *call, const char *option, float absent) {
    const char *text = sn_given(call, option);
    double number = absent;
    if (text && (!sn_parse_number(text, &number) || number < 0 || number > FLT_MAX)) {
        sn_bad_call(call, "%s takes a number that is 0 or more, not \"%s\"", option, text);
    }
    return (float)number;
}
