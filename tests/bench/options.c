#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char usage[] =
    "usage: sinew_bench [OPTION]...\n"
    "  --json           one line per cell, and nothing else, on standard output\n"
    "  --workload NAME  only this one, such as W1, Knight-W3, shooter, flashlight, load or growth\n"
    "  --characters N   only this many, instead of 1, 1000 and 10000\n"
    "  --side NAME      only this side, such as sinew, sinew_4x4 or ozz, for profiling\n"
    "  --simd NAME      sinew's instruction set: best, scalar, sse2, avx2 or neon\n"
    "  --seconds S      how long to time each cell (2)\n"
    "  --tolerance MM   how far the sides' joints may differ (3)\n";

static _Noreturn void bad_call(const char *problem, const char *value) {
    (void)fprintf(stderr, "sinew_bench: %s \"%s\"\n%s", problem, value, usage);
    exit(2);
}

static int choose(const char *name, const char *const *choices, const char *problem) {
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(name, choices[i]) == 0) {
            return i;
        }
    }
    bad_call(problem, name);
}

static double read_number(const char *text, double least, double most, const char *problem) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most)) {
        bad_call(problem, text);
    }
    return number;
}

static sinew_simd read_simd(const char *name) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", NULL};
    sinew_simd simd = (sinew_simd)choose(name, names, "there is no instruction set");
    if (simd != SINEW_SIMD_BEST && !sinew_simd_available(simd)) {
        bad_call("this processor or build lacks", name);
    }
    return simd;
}

static void read_option(bench_options *options, int letter, const char *value) {
    switch (letter) {
    case 'j':
        options->json = true;
        break;
    case 'w':
        options->workload = value;
        break;
    case 'c':
        options->characters = (int32_t)read_number(value, 1, 1e6, "--characters takes 1 to 1000000, not");
        break;
    case 'o':
        options->side = value;
        break;
    case 'i':
        options->simd = read_simd(value);
        break;
    case 's':
        options->seconds = read_number(value, 0, 3600, "--seconds takes 0 to 3600, not");
        break;
    case 't':
        options->tolerance = read_number(value, 0, 1000, "--tolerance takes 0 to 1000, not") / 1000;
        break;
    default:
        (void)fputs(usage, letter == 'h' ? stdout : stderr);
        exit(letter == 'h' ? EXIT_SUCCESS : 2);
    }
}

bench_options bench_read_options(int argc, char **argv) {
    static const struct option known[] = {
        {"json", no_argument, NULL, 'j'},
        {"workload", required_argument, NULL, 'w'},
        {"characters", required_argument, NULL, 'c'},
        {"side", required_argument, NULL, 'o'},
        {"simd", required_argument, NULL, 'i'},
        {"seconds", required_argument, NULL, 's'},
        {"tolerance", required_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    bench_options options = {.seconds = 2, .tolerance = 0.003};
    for (int letter = 0; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        read_option(&options, letter, optarg);
    }
    if (optind < argc) {
        bad_call("there is no option", argv[optind]);
    }
    return options;
}
