#include "cli/program.h"

int main(int argc, char **argv) {
    return sn_run_program(argc > 0 ? argv + 1 : argv);
}
