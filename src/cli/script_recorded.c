/* The keys of a step that only a recording has much use for. */
#include "animator/controllers.h"
#include "animator/saved.h"
#include "base/hash.h"
#include "cli/script_reading.h"

void sn_read_place(const sn_script_reader *in, const cJSON *array, sn_script_step *step) {
    float numbers[10];
    if (!array || !sn_script_expect(in, array, cJSON_IsArray(array), "an array of 10 numbers")) {
        return;
    }
    if (cJSON_GetArraySize(array) != SN_COUNT(numbers)) {
        sn_script_complain(in, array, "expected 10 numbers, not %d", cJSON_GetArraySize(array));
        return;
    }
    float *next = numbers;
    for (const cJSON *item = array->child; item; item = item->next) {
        *next++ = (float)sn_script_number(in, item, 1);
    }
    sinew_transform *place = SN_NEW(in->arena, sinew_transform, 1);
    sinew_transform tidy;
    memcpy(place, numbers, sizeof *place);
    if (!sn_tidy_transform(place, &tidy)) {
        sn_script_complain(in, array, "the rotation is a quaternion of length 0");
    }
    step->place = place;
}

static bool is_another_animators(const sinew_animator *animator, sn_bytes block) {
    uint64_t fingerprint = 0;
    if (block.size < SN_BLOCK_NUMBERS) {
        return false;
    }
    sn_copy_little_endian(&fingerprint, block.data + SN_BLOCK_FINGERPRINT, sizeof fingerprint,
                          sizeof fingerprint);
    return fingerprint != animator->fingerprint && sn_is_sealed(block.data, block.size, fingerprint);
}

void sn_read_restore(const sn_script_reader *in, const cJSON *text, sn_script_step *step) {
    if (!text || !sn_script_expect(in, text, cJSON_IsString(text), "a saved block, in base64")) {
        return;
    }
    char wrong = 0;
    const sn_bytes block = sn_decode_base64(in->arena, text->valuestring, &wrong);
    if (!wrong && sinew_restore(in->trial, block.data, block.size)) {
        step->block = block;
    } else if (wrong || !is_another_animators(in->subject->animator, block)) {
        sn_script_complain(in, text, "this is no saved block, or a damaged one");
    } else if (!*in->has_warned) {
        *in->has_warned = true;
        sn_report(
            in->json.load, SINEW_WARNING, sn_json_place(&in->json, text),
            "this was saved with another version of the animator, so the script plays without such blocks");
    }
}
