/* libxml2's text writer, from the model's strings and texts to a sink. Use it under an xml_guard.
 */
#ifndef JUNIT_XML_OUT_H
#define JUNIT_XML_OUT_H

#include <libxml/xmlwriter.h>
#include <testconv/sink.h>

/* A longer attribute is cut: escaped, all those of one tag must fit libxml2's 10 MB. */
#define XML_ATTRIBUTE_LIMIT (512 << 10)

/* All zeros at first. After a failed allocation the functions do nothing. */
typedef struct xml_out {
    xmlTextWriter *writer;
    tc_sink *sink;
    tc_buf room;
    size_t node_size; /* bytes in the current text node */
    bool failed;
} xml_out;

/* Starts a document. */
void xml_out_open(xml_out *out, tc_sink *sink);
/* Ends a start tag and hands over all so far. What follows goes to `sink`, which may be NULL. */
void xml_out_divert(xml_out *out, tc_sink *sink);
/* Starts a stretch of a document, indented as if within `depth` elements. */
void xml_out_open_within(xml_out *out, int depth, tc_sink *sink);
/* Adds the whole elements that another xml_out has put in a spool. */
void xml_out_insert(xml_out *out, tc_sink *spool);
/* Hands over what is left, without ending open elements, and frees everything. */
void xml_out_close(xml_out *out);

void xml_out_start(xml_out *out, const char *name);
void xml_out_attribute(xml_out *out, const char *name, tc_str value);
/* Content of any size. */
void xml_out_string(xml_out *out, tc_str string);
void xml_out_text(xml_out *out, tc_text text);
void xml_out_end(xml_out *out);

#endif
