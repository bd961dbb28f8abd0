#include <expat.h>
#include <string.h>

#include "base/characters.h"
#include "base/limits.h"
#include "formats/strangers.h"
#include "import/xml.h"

/* Rules may nest to the limit, with a few levels of their own elements inside. */
enum { MOST_DEPTH = SN_MAX_NESTING + 8 };

typedef struct open_element {
    sn_xml *element;
    sn_xml **last_link;
    char *text;
    size_t length;
} open_element;

typedef struct parsing {
    sn_arena *arena;
    const char *path;
    XML_Parser parser;
    const char *refusal;
    const char *meant_encoding; /* expat's name for one that the file declares by another */
    sn_xml *root;
    int depth;
    open_element open[MOST_DEPTH + 1];
} parsing;

static sn_place current_place(const parsing *self) {
    return (sn_place){.file = self->path,
                      .line = (int32_t)XML_GetCurrentLineNumber(self->parser),
                      .column = (int32_t)XML_GetCurrentColumnNumber(self->parser) + 1};
}

static void refuse(parsing *self, const char *why) {
    self->refusal = why;
    XML_StopParser(self->parser, XML_FALSE);
}

static const char **copy_attributes(sn_arena *arena, const char **attributes) {
    size_t count = 0;
    while (attributes[count]) {
        count++;
    }
    const char **copy = SN_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        copy[i] = sn_copy_text(arena, attributes[i]);
    }
    return copy;
}

/* What expat has met: an element's name and attributes, or a piece of text. */
typedef struct finding {
    parsing *self;
    const char *text;
    const char **attributes;
    int length;
} finding;

static void start_element(void *context) {
    const finding *found = context;
    parsing *self = found->self;
    if (self->depth == MOST_DEPTH) {
        refuse(self,
               sn_format(self->arena, "elements are nested too deeply: the limit is %d levels", MOST_DEPTH));
        return;
    }
    sn_xml *element = SN_NEW(self->arena, sn_xml, 1);
    *element = (sn_xml){.load = self->arena->load,
                        .name = sn_copy_text(self->arena, found->text),
                        .attributes = copy_attributes(self->arena, found->attributes),
                        .place = current_place(self)};
    open_element *parent = &self->open[self->depth++];
    *parent->last_link = element;
    parent->last_link = &element->next;
    parent[1] = (open_element){.element = element, .last_link = &element->children};
}

static void add_text(void *context) {
    const finding *found = context;
    parsing *self = found->self;
    const char *text = found->text;
    open_element *open = &self->open[self->depth];
    for (int i = 0; i < found->length; i++) {
        if (!strchr(" \t\r\n", text[i])) {
            *SN_PUSH(self->arena, open->text, open->length) = text[i];
        } else if (open->length > 0 && open->text[open->length - 1] != ' ') {
            *SN_PUSH(self->arena, open->text, open->length) = ' ';
        }
    }
}

static void end_element(void *context) {
    parsing *self = ((const finding *)context)->self;
    open_element *open = &self->open[self->depth--];
    open->element->text = "";
    if (open->length > 0) {
        const size_t end = open->length - (open->text[open->length - 1] == ' ');
        SN_PUSH(self->arena, open->text, open->length);
        open->text[end] = '\0';
        open->element->text = open->text;
    }
}

/* expat does not free a parser whose handler never returned. */
static void take_in(void (*step)(void *context), finding found) {
    if (!found.self->refusal && !sn_try_within_callback(found.self->arena->load, step, &found)) {
        refuse(found.self, "out of memory");
    }
}

static void XMLCALL meet_start(void *context, const char *name, const char **attributes) {
    take_in(start_element, (finding){context, name, .attributes = attributes});
}

static void XMLCALL meet_text(void *context, const char *text, int length) {
    take_in(add_text, (finding){context, text, .length = length});
}

static void XMLCALL meet_end(void *context, const char *name) {
    take_in(end_element, (finding){context, .text = name});
}

/* The engine has none of these, and a few can stand for gigabytes. */
static void XMLCALL start_doctype(void *context, const char *name, const char *system, const char *public,
                                  int has_declarations) {
    (void)name;
    (void)system;
    (void)public;
    if (has_declarations) {
        refuse(context, "a DOCTYPE with declarations of its own is not supported");
    }
}

/* Python's XML writers declare whatever name they were given. */
static const char *standard_name(const char *encoding) {
    static const char *const names[][2] = {{"utf8", "UTF-8"},          {"utf_8", "UTF-8"},
                                           {"ascii", "US-ASCII"},      {"latin1", "ISO-8859-1"},
                                           {"latin-1", "ISO-8859-1"},  {"latin_1", "ISO-8859-1"},
                                           {"iso8859-1", "ISO-8859-1"}};
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        if (sn_same_word(encoding, names[i][0])) {
            return names[i][1];
        }
    }
    return NULL;
}

/* expat itself knows UTF-8, UTF-16, Latin-1 and ASCII, by their standard names. */
static int XMLCALL describe_encoding(void *context, const char *name, XML_Encoding *encoding) {
    ((parsing *)context)->meant_encoding = standard_name(name);
    for (int byte = 0; byte < 256; byte++) {
        encoding->map[byte] = (int)sn_from_windows_1252((uint8_t)byte);
    }
    return sn_same_word(name, "windows-1252") || sn_same_word(name, "cp1252") ? XML_STATUS_OK
                                                                              : XML_STATUS_ERROR;
}

static bool follows_ampersand(sn_bytes file, size_t at) {
    while (at > 0 && !strchr("&;<> \t\r\n", file.data[at - 1])) {
        at--;
    }
    return at > 0 && file.data[at - 1] == '&';
}

/* The usual reason for which expat has stopped where it has, or NULL. */
static const char *common_cause(const parsing *self, sn_bytes file, enum XML_Error code) {
    if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING) {
        return "the encoding that is declared here cannot be read; save the file as UTF-8, and declare that";
    }
    if (code == XML_ERROR_MISPLACED_XML_PI) {
        return "nothing may come before <?xml, not even a comment or an empty line";
    }
    const XML_Index index = XML_GetCurrentByteIndex(self->parser);
    if (index < 0 || (size_t)index >= file.size || memchr(file.data, 0, file.size)) {
        return NULL;
    }
    /* A run of "<" is noticed at its second. */
    const size_t at = (size_t)index - (index > 0 && file.data[index - 1] == '<' && file.data[index] == '<');
    if (code == XML_ERROR_INVALID_TOKEN && follows_ampersand(file, at)) {
        return "write & as &amp;";
    }
    char text[16] = "";
    memcpy(text, file.data + at, file.size - at < sizeof text ? file.size - at : sizeof text - 1);
    return sn_stray_text(text);
}

static void free_parser(void *context) {
    XML_ParserFree(((parsing *)context)->parser);
}

/* Editors that save a file in another encoding leave its declaration as it was, so a byte-order mark wins. */
static const char *marked_encoding(sn_bytes file) {
    if (file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0) {
        return "UTF-8";
    }
    const bool is_wide = file.size >= 2 && (file.data[0] + file.data[1] == 0xFF + 0xFE ||
                                            (file.data[0] == 0) != (file.data[1] == 0));
    return is_wide ? "UTF-16" : NULL;
}

static bool run_parser(parsing *self, sn_bytes file) {
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, meet_start, meet_end);
    XML_SetCharacterDataHandler(self->parser, meet_text);
    XML_SetUnknownEncodingHandler(self->parser, describe_encoding, self);
    XML_SetStartDoctypeDeclHandler(self->parser, start_doctype);
    return XML_Parse(self->parser, (const char *)file.data, (int)file.size, XML_TRUE) == XML_STATUS_OK;
}

sn_xml *sn_xml_parse(sn_arena *arena, sn_bytes file, const char *path, const char *root) {
    sn_refuse_stranger(arena->load, file, &(sn_place){.file = path});
    parsing *self = SN_NEW(arena, parsing, 1);
    self->arena = arena;
    self->path = path;
    self->open[0].last_link = &self->root;
    sn_arena_defer(arena, free_parser, self);
    self->parser = XML_ParserCreate(marked_encoding(file));
    if (!self->parser) {
        sn_fail(arena->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    bool is_parsed = run_parser(self, file);
    if (!is_parsed && self->meant_encoding) {
        is_parsed = XML_ParserReset(self->parser, self->meant_encoding) && run_parser(self, file);
    }
    if (!is_parsed) {
        if (arena->load->out_of_memory) {
            sn_give_up(arena->load);
        }
        const sn_place place = current_place(self);
        const enum XML_Error code = XML_GetErrorCode(self->parser);
        if (code == XML_ERROR_NO_MEMORY) {
            sn_fail(arena->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
        }
        const char *cause = self->refusal ? self->refusal : common_cause(self, file, code);
        if (cause) {
            sn_fail(arena->load, SINEW_ERROR_SYNTAX, &place, "%s", cause);
        }
        if (code == XML_ERROR_NO_ELEMENTS && self->depth > 0) {
            sn_fail(arena->load, SINEW_ERROR_SYNTAX, &place, "the file ends inside <%.100s>",
                    self->open[self->depth].element->name);
        }
        sn_fail(arena->load, SINEW_ERROR_SYNTAX, &place, "%s: %s",
                self->root ? "the XML is damaged" : sn_format(arena, "this is no Drag[en]gine %s", root),
                XML_ErrorString(code));
    }
    if (strcmp(self->root->name, root) != 0) {
        sn_fail(arena->load, SINEW_ERROR_VALUE, &self->root->place,
                "this is no Drag[en]gine %s: it starts with <%.100s>, not <%s>", root, self->root->name,
                root);
    }
    return self->root;
}
