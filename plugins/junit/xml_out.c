/* Writes XML with libxml2, within the limits that libxml2 sets when it reads. */
#include "xml_out.h"

enum {
    NODE_LIMIT = 8000000, /* consumers refuse a text node of over 10,000,000 bytes */
    PIECE_SIZE = 64 << 10 /* escaped at a time */
};

static void check(xml_out *out, int result) {
    if (result < 0) {
        out->failed = true;
        tc_out_of_memory();
    }
}

static int on_bytes(void *context, const char *bytes, int size) {
    xml_out *out = context;
    tc_sink_write(out->sink, tc_str_make(bytes, (size_t)size));
    return size;
}

static const xmlChar *terminate(xml_out *out, tc_str string) {
    out->room.len = 0;
    tc_buf_append(&out->room, string);
    return BAD_CAST tc_buf_cstr(&out->room);
}

void xml_out_open(xml_out *out, tc_sink *sink) {
    xmlOutputBuffer *buffer = xmlOutputBufferCreateIO(on_bytes, NULL, out, NULL);
    out->sink = sink;
    out->writer = buffer ? xmlNewTextWriter(buffer) : NULL;
    if (!out->writer)
        xmlOutputBufferClose(buffer);
    check(out, xmlTextWriterSetIndent(out->writer, 1));
    check(out, xmlTextWriterStartDocument(out->writer, NULL, "UTF-8", NULL));
}

void xml_out_divert(xml_out *out, tc_sink *sink) {
    if (!out->failed) {
        check(out, xmlTextWriterWriteRaw(out->writer, BAD_CAST "\n"));
        check(out, xmlTextWriterFlush(out->writer));
    }
    out->sink = sink;
}

void xml_out_open_within(xml_out *out, int depth, tc_sink *sink) {
    xml_out_open(out, NULL);
    while (depth--)
        xml_out_start(out, "outer");
    xml_out_divert(out, sink);
}

void xml_out_insert(xml_out *out, tc_sink *spool) {
    if (!out->failed)
        check(out, xmlTextWriterFlush(out->writer));
    tc_spool_copy(spool, out->sink);
}

void xml_out_close(xml_out *out) {
    xmlFreeTextWriter(out->writer);
    tc_buf_free(&out->room);
    *out = (xml_out){0};
}

void xml_out_start(xml_out *out, const char *name) {
    out->node_size = 0;
    if (!out->failed)
        check(out, xmlTextWriterStartElement(out->writer, BAD_CAST name));
}

void xml_out_attribute(xml_out *out, const char *name, tc_str value) {
    value = tc_str_clip(value, XML_ATTRIBUTE_LIMIT);
    if (!out->failed)
        check(out, xmlTextWriterWriteAttribute(out->writer, BAD_CAST name, terminate(out, value)));
}

void xml_out_string(xml_out *out, tc_str string) {
    while (string.len && !out->failed) {
        tc_str piece = tc_str_clip(string, PIECE_SIZE);
        tc_str line;
        bool ends_node = out->node_size > NODE_LIMIT;
        if (ends_node && tc_str_cut(piece, TC_STR("\n"), &line, NULL))
            piece.len = line.len + 1; /* lines stay whole, for grep */
        string = tc_str_skip(string, piece.len);
        out->node_size += piece.len;
        check(out, xmlTextWriterWriteString(out->writer, terminate(out, piece)));
        if (ends_node) {
            /* Raw, because a comment proper would be indented, which changes the text. */
            check(out, xmlTextWriterWriteRaw(out->writer, BAD_CAST "<!---->"));
            out->node_size = 0;
        }
    }
}

static void on_chunk(void *out, tc_str chunk) { xml_out_string(out, chunk); }

void xml_out_text(xml_out *out, tc_text text) { tc_text_read(text, TC_PLAIN, on_chunk, out); }

void xml_out_end(xml_out *out) {
    if (!out->failed)
        check(out, xmlTextWriterEndElement(out->writer));
}
