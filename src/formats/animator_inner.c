/* Reads the files that `animator` rules run. Their uses are counted, not made, so that a few small files that
 * would multiply past a limit are refused at once. */
#include "animator/keys.h"
#include "formats/animator_files.h"
#include "formats/animator_read.h"
#include "formats/pack.h"

typedef struct tally {
    uint64_t rules, links, controllers;
} tally;

typedef struct known_file {
    const char *path;
    sn_pack *pack;           /* that it is in, or NULL */
    sn_inner_file *file;     /* NULL for the outermost, and for one that could not be read */
    struct known_file *user; /* that first named it */
    bool is_open;            /* its rules are being counted */
    tally tally;             /* of one use, with all that it runs */
    uint64_t depth;
} known_file;

typedef struct gathering {
    sn_load *load;
    sn_inner_file **last;
    sn_names paths;
    int32_t count;
    known_file **files;
    known_file *current;
    const sn_value *name; /* of the file being read */
    tally total;
} gathering;

static void check_expanded(const gathering *job, const sn_place *place, uint64_t count, uint64_t limit,
                           const char *what) {
    if (count > limit) {
        sn_check_limit(
            job->load, place, count, limit,
            sn_format(&job->load->scratch, "%s, with those of each use of another animator,", what));
    }
}

static void count(gathering *job, const sn_place *place, tally more, uint64_t depth) {
    tally *total = &job->total;
    *total =
        (tally){total->rules + more.rules, total->links + more.links, total->controllers + more.controllers};
    check_expanded(job, place, depth, SN_MAX_NESTING, "levels of nesting");
    check_expanded(job, place, total->rules, SN_MAX_RULES, "rules");
    check_expanded(job, place, total->links, SN_MAX_LINKS, "links");
    check_expanded(job, place, total->controllers, SN_MAX_CONTROLLERS, "controllers");
}

static known_file *add_known(gathering *job, const char *key, const char *path) {
    sn_arena *scratch = &job->load->scratch;
    known_file *known = SN_NEW(scratch, known_file, 1);
    *known = (known_file){.path = path, .user = job->current};
    sn_names_add(&job->paths, scratch, key, job->count);
    job->files = sn_grow(scratch, job->files, (size_t)job->count, sizeof(known_file *));
    job->files[job->count++] = known;
    return known;
}

static sn_value *read_description(gathering *job, known_file *known) {
    sn_arena *scratch = &job->load->scratch;
    const sn_place *place = job->name->place;
    known->pack = job->current->pack;
    if (known->pack) {
        const int32_t number =
            sn_pack_section_named(known->pack, SN_ANIMATOR_SECTION, job->name->text, place);
        return sn_animator_parse(scratch, sn_pack_description(known->pack, number), known->path, place);
    }
    const sn_named_file named = sn_open_named(job->load, job->name, SN_MAX_ANIMATOR_BYTES);
    if (sn_is_pack(named.bytes)) {
        known->pack = sn_pack_open(named.arena, named.bytes, known->path);
        return sn_animator_parse(scratch, sn_pack_description(known->pack, 0), known->path, place);
    }
    sn_value *description = sn_animator_parse(scratch, named.bytes, known->path, place);
    sn_arena_free(named.arena);
    return description;
}

static void read_inner(void *context) {
    gathering *job = context;
    sn_arena *scratch = &job->load->scratch;
    known_file *known = job->files[job->count - 1];
    sn_value *description = read_description(job, known);
    known->file = SN_NEW(scratch, sn_inner_file, 1);
    *known->file = (sn_inner_file){.path = known->path, .pack = known->pack, .description = description};
    *job->last = known->file;
    job->last = &known->file->next;
}

static void report_cycle(const gathering *job, const sn_value *name, const known_file *again) {
    const char *chain = sn_file_name(again->path);
    for (const known_file *file = job->current; file != again->user; file = file->user) {
        chain = sn_format(&job->load->scratch, "%s -> %s", sn_file_name(file->path), chain);
    }
    sn_report(job->load, SINEW_ERROR_VALUE, name->place, "a cycle of animators would never end: %s", chain);
}

static uint64_t visit(gathering *job, sn_value *value, uint64_t depth);

static void visit_file(gathering *job, known_file *known, sn_value *description, uint64_t depth) {
    const tally before = job->total;
    const sn_value *controllers = &description->items[SN_FILE_CONTROLLERS];
    job->current = known;
    known->is_open = true;
    count(job, controllers->place, (tally){.controllers = (uint64_t)controllers->count}, depth);
    known->depth = visit(job, description, depth) - depth;
    known->tally = (tally){job->total.rules - before.rules, job->total.links - before.links,
                           job->total.controllers - before.controllers};
    known->is_open = false;
    job->current = known->user;
}

static uint64_t use_file(gathering *job, sn_value *name, uint64_t depth) {
    sn_arena *scratch = &job->load->scratch;
    const sn_pack *pack = job->current->pack;
    const char *path = pack ? sn_pack_member_name(scratch, pack, SN_ANIMATOR_SECTION, name->text)
                            : sn_path_beside(scratch, name->place->file, name->text);
    const char *key = pack ? path : sn_path_key(scratch, name->place->file, name->text);
    const int32_t index = name->text[0] ? sn_names_find(&job->paths, key) : SINEW_NONE;
    known_file *known = index == SINEW_NONE ? add_known(job, key, path) : job->files[index];
    if (known->is_open) {
        report_cycle(job, name, known);
        return depth;
    }
    if (index != SINEW_NONE) {
        count(job, name->place, known->tally, depth + known->depth);
    } else {
        job->name = name;
        sn_try(job->load, read_inner, job);
        if (known->file) {
            visit_file(job, known, known->file->description, depth);
        }
    }
    name->file = known->file;
    return depth + known->depth;
}

/* Returns the greatest depth of a rule within the value. */
static uint64_t visit(gathering *job, sn_value *value, uint64_t depth) {
    if (value->key->kind == SN_KIND_ANIMATOR) {
        return value->text ? use_file(job, value, depth) : depth;
    }
    if (value->type || value->key == &sn_link_key) {
        depth += value->type != NULL;
        count(job, value->place, (tally){.rules = value->type != NULL, .links = !value->type}, depth);
    }
    uint64_t deepest = depth;
    for (int32_t i = 0; i < value->count; i++) {
        const uint64_t reached = visit(job, &value->items[i], depth);
        deepest = reached > deepest ? reached : deepest;
    }
    return deepest;
}

void sn_read_inner_files(sn_load *load, sn_sources *sources) {
    gathering job = {.load = load, .last = &sources->inner_files};
    const char *path = load->path ? load->path : "<memory>";
    known_file *outermost = add_known(&job, sn_path_key(&load->scratch, NULL, path), path);
    outermost->pack = sources->pack;
    visit_file(&job, outermost, sources->description, 0);
    sources->controller_count = (int32_t)job.total.controllers;
}
