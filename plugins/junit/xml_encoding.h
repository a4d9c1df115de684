/* libxml2's converter for a document. It runs ahead of the parser, which must not see control
 * characters. Call these within a guard. */
#ifndef JUNIT_XML_ENCODING_H
#define JUNIT_XML_ENCODING_H

#include <libxml/encoding.h>
#include <libxml/tree.h>
#include <testconv/containers.h>

/* All zeros for UTF-8, and after xml_encoding_close. */
typedef struct xml_encoding {
    xmlCharEncodingHandler *handler;
    xmlBuffer *waiting; /* the start of a character */
} xml_encoding;

/* `head` starts the document. Returns the encoding's name if libxml2 does not know it. */
tc_str xml_encoding_open(xml_encoding *encoding, tc_str head);
/* Appends the bytes as UTF-8. False at one that is not in the encoding. */
bool xml_encoding_convert(xml_encoding *encoding, tc_str bytes, tc_buf *text);
void xml_encoding_close(xml_encoding *encoding);

#endif
