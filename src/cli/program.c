#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/commands.h"
#include "cli/output.h"

enum { EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 };

static const sn_command *const commands[] = {
    &sn_play_command,    &sn_render_command, &sn_bake_command, &sn_info_command,   &sn_check_command,
    &sn_explain_command, &sn_edit_command,   &sn_new_command,  &sn_import_command, &sn_pack_command,
};

static void print_overview(void) {
    printf("sinew runs, draws and checks animators and glTF models.\n\n"
           "Usage: sinew COMMAND FILE [OPTION]...\n\nCommands:\n");
    for (size_t i = 0; i < SN_COUNT(commands); i++) {
        printf("  %-8s %s\n", commands[i]->name, commands[i]->summary);
    }
    printf("\nExamples:\n"
           "  sinew info hero.glb\n"
           "  sinew render hero.glb --clip Walk -o walk.png\n"
           "  sinew new hero.glb -o hero.json\n"
           "  sinew play hero.json --set speed=1 --json\n\n"
           "\"sinew COMMAND --help\" lists a command's options; \"sinew --version\" prints the version.\n"
           "SINEW_SIMD=scalar|sse2|avx2|neon chooses the code path.\n"
           "The exit status is 0, 1 for a bad file, or 2 for a bad call.\n");
}

static void print_options(sn_call *call, const sn_option *options) {
    for (const sn_option *option = options; option && option->name; option++) {
        const char *names =
            option->alias ? sn_format(call->arena, "%s, %s", option->alias, option->name) : option->name;
        printf("  %-22s %s\n", sn_format(call->arena, "%s %s", names, option->value ? option->value : ""),
               option->help);
    }
}

static void print_help(sn_call *call) {
    const sn_command *command = call->command;
    printf("Usage: sinew %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage, command->summary);
    print_options(call, command->options);
    print_options(call, command->shared_options);
    print_options(call, (const sn_option[]){{"--help", "-h", NULL, "print this page", false}, {0}});
    printf("\nExamples:\n%s", command->examples);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words) {
    while (*words && !is_help(*words) && strcmp(*words, "--") != 0) {
        words++;
    }
    return *words && is_help(*words);
}

static const sn_command *find_command(sn_call *call, const char *name) {
    sn_suggestion suggestion = {.load = call->load, .wrong = name};
    for (size_t i = 0; i < SN_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        sn_suggest(&suggestion, commands[i]->name);
    }
    sn_suggest(&suggestion, "--help");
    sn_suggest(&suggestion, "--version");
    sn_bad_call(call, "there is no command \"%s\"%s", name, sn_suggestion_text(&suggestion));
}

static sinew_simd chosen_simd(sn_call *call) {
    static const char *const names[] = {[SINEW_SIMD_SCALAR] = "scalar",
                                        [SINEW_SIMD_SSE2] = "sse2",
                                        [SINEW_SIMD_AVX2] = "avx2",
                                        [SINEW_SIMD_NEON] = "neon"};
    const char *name = getenv("SINEW_SIMD");
    if (!name || !*name) {
        return SINEW_SIMD_BEST;
    }
    for (size_t i = SINEW_SIMD_SCALAR; i < SN_COUNT(names); i++) {
        if (sn_same_word(names[i], name)) {
            if (!sinew_simd_available((sinew_simd)i)) {
                sn_bad_call(call, "SINEW_SIMD is %s, which this processor or this build lacks", names[i]);
            }
            return (sinew_simd)i;
        }
    }
    sn_bad_call(call, "SINEW_SIMD must be scalar, sse2, avx2 or neon, not \"%s\"", name);
}

typedef struct program {
    sn_call call;
    char **words; /* after the program's name */
} program;

static void run(void *context) {
    sn_call *call = &((program *)context)->call;
    char **words = ((program *)context)->words;
    if (!words[0]) {
        sn_bad_call(call, "no command is given");
    }
    const bool help_first = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (strcmp(words[0], "--version") == 0) {
        printf("sinew %s\n", SINEW_VERSION);
    } else if (help_first && !words[1]) {
        print_overview();
    } else if (help_first || asks_for_help(words + 1)) {
        call->command = find_command(call, words[help_first ? 1 : 0]);
        print_help(call);
    } else {
        call->command = find_command(call, words[0]);
        call->simd = chosen_simd(call);
        sn_parse_arguments(call, words + 1);
        call->load->path = call->files[0];
        call->command->run(call);
    }
    sn_flush_output(call);
}

static void print_problem(void *user, const sinew_error *problem) {
    (void)user;
    (void)fprintf(stderr, "%s\n", problem->message);
}

int sn_run_program(char **words) {
    sn_set_up_output();

    sn_load load;
    sn_load_begin(&load, sn_the_command.file, &(sinew_load_options){.report = print_problem}, NULL);
    program self = {{.load = &load, .arena = &load.scratch}, words};
    const bool succeeded = sn_try(&load, run, &self);
    sn_load_end(&load);
    if (self.call.is_bad) {
        const sn_command *command = self.call.command;
        (void)fprintf(stderr, "See \"sinew %s%s--help\".\n", command ? command->name : "",
                      command ? " " : "");
        return EXIT_BAD_CALL;
    }
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
