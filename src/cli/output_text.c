#include "cli/output.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *sn_comma(int32_t index) {
    return index > 0 ? ", " : "";
}

/* The command never sets a locale, so the decimal mark is a point. */
void sn_print_number(float number) {
    if (isfinite(number)) {
        printf("%.9g", number == 0 ? 0 : number);
    } else {
        printf("null");
    }
}

void sn_print_numbers(const float *numbers, int32_t count) {
    printf("[");
    for (int32_t i = 0; i < count; i++) {
        printf("%s", sn_comma(i));
        sn_print_number(numbers[i]);
    }
    printf("]");
}

void sn_print_transform(const sinew_transform *transform) {
    float numbers[10];
    memcpy(numbers, transform->position, sizeof transform->position);
    memcpy(numbers + 3, transform->rotation, sizeof transform->rotation);
    memcpy(numbers + 7, transform->scale, sizeof transform->scale);
    sn_print_numbers(numbers, 10);
}

void sn_flush_output(sn_call *call) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return;
    }
    /* A reader that has had enough, such as `head`, needs no message. */
    if (errno == EPIPE) {
        sn_give_up(call->load);
    }
    sn_fail(call->load, SINEW_ERROR_FILE, &sn_the_command, "cannot write to standard output: %s",
            strerror(errno));
}
