#include "retarget/bone_names.h"

#include <string.h>

#include "base/arena.h"

enum { MOST_LETTERS = 96 };

/* The first that a name contains counts. */
static const struct {
    const char *stem;
    sn_part part;
} stems[] = {
    {"toe", SN_PART_TOE},
    {"thumb", SN_PART_THUMB},
    {"index", SN_PART_THUMB + 1},
    {"middle", SN_PART_THUMB + 2},
    {"pinky", SN_PART_THUMB + 4},
    {"pinkie", SN_PART_THUMB + 4},
    {"little", SN_PART_THUMB + 4},
    {"upperleg", SN_PART_THIGH},
    {"legupper", SN_PART_THIGH},
    {"upleg", SN_PART_THIGH},
    {"thigh", SN_PART_THIGH},
    {"femur", SN_PART_THIGH},
    {"lowerleg", SN_PART_SHIN},
    {"leglower", SN_PART_SHIN},
    {"lowleg", SN_PART_SHIN},
    {"calf", SN_PART_SHIN},
    {"shin", SN_PART_SHIN},
    {"tibia", SN_PART_SHIN},
    {"knee", SN_PART_SHIN},
    {"foot", SN_PART_FOOT},
    {"ankle", SN_PART_FOOT},
    {"ball", SN_PART_TOE},
    {"upperarm", SN_PART_UPPER_ARM},
    {"armupper", SN_PART_UPPER_ARM},
    {"uparm", SN_PART_UPPER_ARM},
    {"humerus", SN_PART_UPPER_ARM},
    {"forearm", SN_PART_FOREARM},
    {"lowerarm", SN_PART_FOREARM},
    {"armlower", SN_PART_FOREARM},
    {"lowarm", SN_PART_FOREARM},
    {"elbow", SN_PART_FOREARM},
    {"radius", SN_PART_FOREARM},
    {"clavicle", SN_PART_CLAVICLE},
    {"collar", SN_PART_CLAVICLE},
    {"scapula", SN_PART_CLAVICLE},
    {"shoulder", SN_PART_SHOULDER},
    {"shldr", SN_PART_SHOULDER},
    {"pelvis", SN_PART_HIP},
    {"hips", SN_PART_HIP},
    {"hip", SN_PART_HIP},
    {"spine", SN_PART_SPINE},
    {"chest", SN_PART_SPINE},
    {"neck", SN_PART_NECK},
    {"head", SN_PART_HEAD},
    {"ring", SN_PART_THUMB + 3},
    {"mid", SN_PART_THUMB + 2},
    {"wrist", SN_PART_WRIST},
    {"hand", SN_PART_HAND},
    {"root", SN_PART_ROOT},
    {"leg", SN_PART_LEG},
    {"arm", SN_PART_ARM},
};

static const char helper_words[] =
    " ik fk ctl ctrl control pole target twist roll mch org vis wgt tweak end nub "
    "top tip site socket slot helper adj sec ";

typedef struct spelling {
    char letters[MOST_LETTERS + 1]; /* in lower case, without the side */
    size_t count;
    int finger_digit; /* 3ds Max numbers its fingers; -1 for none */
} spelling;

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* "LHipJoint" has the words L, Hip and Joint. */
static size_t word_length(const char *at) {
    size_t length = 0;
    while (is_upper(at[length]) && (length == 0 || !is_lower(at[length + 1]))) {
        length++;
    }
    for (const bool is_capitals = length > 1; !is_capitals && is_lower(at[length]);) {
        length++;
    }
    return length;
}

static void add_word(const char *at, size_t length, spelling *spelt, sn_bone_name *read) {
    char word[MOST_LETTERS + 3] = " ";
    for (size_t i = 0; i < length; i++) {
        word[i + 1] = (char)(at[i] | ('a' - 'A'));
    }
    word[length + 1] = ' ';
    read->is_helper |= strstr(helper_words, word) != NULL;
    if (strcmp(word, " finger ") == 0 && at[length] >= '0' && at[length] <= '4') {
        spelt->finger_digit = at[length] - '0';
    }
    if (strstr(" l left lft lf ", word)) {
        read->side = SN_LEFT;
    } else if (strstr(" r right rgt rt ", word)) {
        read->side = SN_RIGHT;
    } else if (!strstr(" def armature ", word)) {
        memcpy(spelt->letters + spelt->count, word + 1, length);
        spelt->count += length;
    }
}

/* For names in one case, such as "lfemur" and "LEFTARM". */
static sn_side side_in_word(const char *letters, const char *stem) {
    if (strstr(letters, "left") || (stem == letters + 1 && letters[0] == 'l')) {
        return SN_LEFT;
    }
    return strstr(letters, "right") || (stem == letters + 1 && letters[0] == 'r') ? SN_RIGHT : SN_MIDDLE;
}

sn_bone_name sn_read_bone_name(const char *name) {
    for (const char *at = name; *at; at++) {
        name = *at == ':' || *at == '|' ? at + 1 : name;
    }
    sn_bone_name read = {.side = SN_MIDDLE};
    spelling spelt = {.finger_digit = -1};
    for (const char *at = strlen(name) <= MOST_LETTERS ? name : ""; *at;) {
        const size_t length = word_length(at);
        if (length > 0) {
            add_word(at, length, &spelt, &read);
        }
        at += length > 0 ? length : 1;
    }
    const char *letters = spelt.letters;
    read.is_helper |= strstr(letters, "twist") || strstr(letters, "slot") ||
                      (strstr(letters, "metacarpal") && !strstr(letters, "thumb"));
    for (size_t i = 0; i < SN_COUNT(stems) && !read.is_helper; i++) {
        const char *stem = strstr(letters, stems[i].stem);
        if (stem) {
            read.part = stems[i].part;
            read.side = read.side == SN_MIDDLE ? side_in_word(letters, stem) : read.side;
            read.other_letters = (int32_t)(spelt.count - strlen(stems[i].stem));
            return read;
        }
    }
    if (spelt.finger_digit >= 0 && !read.is_helper) {
        read.part = (sn_part)(SN_PART_THUMB + spelt.finger_digit);
    }
    return read;
}
