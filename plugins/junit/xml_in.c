/* Passes bytes through the converter and the mender to libxml2's SAX2 push parser. */
#include "xml_in.h"

#include "xml_guard.h"

#include <libxml/SAX2.h>

enum {
    BATCH_SIZE = 64 << 10,
    TAG_LIMIT = 64 << 20,
    /* Bytes in libxml2's table of names. Its time is quadratic in the number of different ones. */
    NAMES_LIMIT = 64 << 10
};

/* The whole input is parsed as the content of this element. So one file may hold several
 * documents, as cmocka's do, and there is no place for a DTD. */
#define WRAPPER "file"

tc_str xml_skip_blanks(tc_str text) {
    text = tc_str_trim(text);
    tc_str_eat(&text, TC_STR("\uFEFF"));
    return tc_str_trim(text);
}

tc_str xml_skip_chatter(tc_str text) {
    tc_str rest = xml_skip_blanks(text);
    while (rest.len && *rest.ptr != '<') {
        tc_str_cut(rest, TC_STR("\n"), NULL, &rest);
        rest = xml_skip_blanks(rest);
    }
    return tc_str_skip(text, rest.len ? (size_t)(rest.ptr - text.ptr) : text.len);
}

static void fail(xml_in *in, int line, const char *what, tc_str detail) {
    if (!in->failed)
        tc_source_fail(in->source, (uint64_t)line, "%s%.*s", what, TC_ARG(detail));
    in->failed = true;
}

void xml_in_refuse(xml_in *in, const char *element, const char *problem) {
    in->room.len = 0;
    tc_buf_printf(&in->room, "<%s> %s", element, problem);
    fail(in, xmlSAX2GetLineNumber(in->parser), "", tc_buf_str(&in->room));
}

/* With entities left alone, libxml2 hands over each "&" in an attribute as "&#38;". */
static tc_str restore_ampersands(xml_in *in, tc_str value) {
    char *copy = tc_arena_alloc(&in->values, value.len);
    size_t size = 0;
    for (size_t at = 0; copy && at < value.len; at += value.ptr[at] == '&' ? strlen("&#38;") : 1)
        copy[size++] = value.ptr[at];
    return tc_str_make(copy, size);
}

tc_str xml_in_attribute(xml_in *in, const char *name) {
    enum { NAME, PREFIX, URI, VALUE, VALUE_END, FIELD_COUNT };
    for (int i = 0; i < in->attribute_count; i++) {
        const xmlChar **fields = in->attributes + (size_t)i * FIELD_COUNT;
        if ((char)*fields[NAME] != *name || !xmlStrEqual(fields[NAME], BAD_CAST name))
            continue;
        tc_str parsed = {(const char *)fields[VALUE], (size_t)(fields[VALUE_END] - fields[VALUE])};
        tc_str value = xml_unmend(parsed, &in->room);
        bool in_place = value.ptr == parsed.ptr && !memchr(value.ptr, '&', value.len);
        return in_place ? value : restore_ampersands(in, value);
    }
    return TC_STR("");
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int default_count, const xmlChar **attributes) {
    xml_in *in = context;
    if (!in->wrapped) {
        in->wrapped = true;
    } else if (in->depth == XML_DEPTH_LIMIT) {
        xml_in_refuse(in, (const char *)name, "is nested too deeply");
    } else if (!in->failed) {
        in->depth++;
        in->attributes = attributes;
        in->attribute_count = attribute_count;
        in->handlers->start(in->context, (const char *)name);
        tc_arena_free(&in->values);
    }
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    xml_in *in = context;
    if (in->depth && !in->failed) {
        in->handlers->end(in->context);
        in->depth--;
    }
}

static void on_text(void *context, const xmlChar *bytes, int size) {
    xml_in *in = context;
    tc_str text = tc_str_make((const char *)bytes, (size_t)size);
    if (in->depth && !in->failed) {
        in->handlers->text(in->context, xml_unmend(text, &in->room));
    } else if (xml_skip_blanks(text).len) {
        tc_str_cut(xml_skip_blanks(text), TC_STR("\n"), &text, NULL);
        fail(in, xmlSAX2GetLineNumber(in->parser),
             "malformed XML: text outside the root element: ", tc_str_clip(text, 60));
    }
}

static void on_comment(void *context, const xmlChar *text) {
    xml_in *in = context;
    if (in->depth && !in->failed)
        in->handlers->comment(in->context, tc_str_from((const char *)text));
}

static void on_instruction(void *context, const xmlChar *target, const xmlChar *data) {
    if (xmlStrEqual(target, BAD_CAST XML_DOCTYPE_TARGET))
        xml_in_refuse(context, "!DOCTYPE",
                      "is not accepted, as it may name other files: remove it");
}

static void on_error(void *context, xml_error *error) {
    xml_in *in = context;
    bool names_are_full = in->parser && xmlDictGetUsage(in->parser->dict) > NAMES_LIMIT;
    if (error->code == XML_ERR_NO_MEMORY && names_are_full)
        fail(in, error->line, "elements and attributes have too many different names", TC_STR(""));
    else if (error->code == XML_ERR_NO_MEMORY || !error->message)
        tc_out_of_memory();
    else if (error->level == XML_ERR_FATAL && in->ending)
        fail(in, error->line, "the XML is cut short: was the report fully written?", TC_STR(""));
    else if (error->level == XML_ERR_FATAL)
        fail(in, error->line, "malformed XML: ", tc_str_trim(tc_str_from(error->message)));
}

static void push(xml_in *in, tc_str text) {
    if (in->failed)
        return;
    long before = xmlByteConsumed(in->parser);
    xmlParseChunk(in->parser, text.ptr, (int)text.len, in->ending);
    /* libxml2 searches an unfinished tag anew at each push, so a huge one gets growing batches. */
    in->unparsed = xmlByteConsumed(in->parser) == before ? in->unparsed + text.len : 0;
    if (in->unparsed > TAG_LIMIT)
        fail(in, xmlSAX2GetLineNumber(in->parser),
             "a tag or comment is longer than the limit of 64 MiB", TC_STR(""));
}

static void open_parser(xml_in *in) {
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .ignorableWhitespace = on_text,
                         .cdataBlock = on_text,
                         .comment = on_comment,
                         .processingInstruction = on_instruction,
                         .serror = on_error};
    tc_str unknown = xml_encoding_open(&in->encoding, tc_buf_str(&in->bytes));
    if (unknown.len) {
        fail(in, 1, "unknown encoding in the XML declaration: ", unknown);
        return;
    }
    in->parser = xmlCreatePushParserCtxt(&sax, in, NULL, 0, NULL);
    if (!in->parser) {
        tc_out_of_memory();
        in->failed = true;
        return;
    }
    xmlCtxtUseOptions(in->parser, XML_PARSE_NONET | XML_PARSE_HUGE);
    xmlDictSetLimit(in->parser->dict, NAMES_LIMIT);
    push(in, TC_STR("<" WRAPPER ">"));
}

/* The line ends stay, so that later lines keep their numbers. */
static void blank_chatter(xml_in *in) {
    tc_str xml = xml_skip_chatter(tc_buf_str(&in->text));
    for (size_t at = 0; at < in->text.len - xml.len; at++)
        if (in->text.ptr[at] != '\n')
            in->text.ptr[at] = ' ';
    in->begun = xml.len > 0;
}

static tc_str make_valid(xml_in *in, tc_str text) {
    tc_str valid = tc_str_filter(text, TC_RAW, &in->valid);
    if (valid.ptr != text.ptr && !in->warned && !in->failed) {
        in->warned = true;
        tc_source_warn(in->source, 0,
                       "bytes that are not UTF-8 became U+FFFD; if the report is in another "
                       "encoding, name that in its XML declaration");
    }
    return valid;
}

static void parse_batch(xml_in *in, bool last) {
    xml_guard guard = xml_guard_enter();
    if (!in->parser && !in->failed)
        open_parser(in);
    bool converted = xml_encoding_convert(&in->encoding, tc_buf_str(&in->bytes), &in->text);
    if (!in->begun)
        blank_chatter(in);
    in->bytes.len = in->mended.len = 0;
    size_t used = xml_mend(&in->section, tc_buf_str(&in->text), last || !converted, &in->mended);
    in->text.len -= used;
    if (used)
        memmove(in->text.ptr, in->text.ptr + used, in->text.len);
    push(in, make_valid(in, tc_buf_str(&in->mended)));
    if (!converted)
        fail(in, xmlSAX2GetLineNumber(in->parser), "a character is not in the file's encoding, ",
             tc_str_from(in->encoding.handler->name));
    in->ending = last;
    if (last)
        push(in, TC_STR("</" WRAPPER ">"));
    xml_guard_leave(guard);
}

void xml_in_feed(xml_in *in, tc_str bytes) {
    while (bytes.len && !in->failed) {
        size_t batch_size = BATCH_SIZE + in->unparsed / 4;
        tc_str piece = tc_str_head(bytes, batch_size - in->bytes.len);
        bytes = tc_str_skip(bytes, piece.len);
        tc_buf_append(&in->bytes, piece);
        if (in->bytes.len == batch_size)
            parse_batch(in, false);
    }
}

void xml_in_finish(xml_in *in) { parse_batch(in, true); }

void xml_in_free(xml_in *in) {
    xmlFreeParserCtxt(in->parser);
    xml_encoding_close(&in->encoding);
    tc_buf *buffers[] = {&in->bytes, &in->text, &in->mended, &in->valid, &in->room};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++)
        tc_buf_free(buffers[i]);
}
