/* Turns an XML document into UTF-8, from the encoding that its first bytes name. */
#ifndef JUNIT_XML_DECODE_H
#define JUNIT_XML_DECODE_H

#include <iconv.h>
#include <testconv/containers.h>

/* All zeros at first. */
typedef struct xml_decoder {
    char encoding[48]; /* empty for UTF-8, which passes as it is */
    iconv_t converter; /* NULL unless there is something to convert */
    tc_buf rest;       /* the start of a character */
} xml_decoder;

/* `head` is the start of the document. False if this system lacks the encoding. */
bool xml_decoder_open(xml_decoder *decoder, tc_str head);
/* Appends to `text`. A byte that the encoding does not allow becomes U+FFFD. */
void xml_decoder_feed(xml_decoder *decoder, tc_str bytes, tc_buf *text);
void xml_decoder_close(xml_decoder *decoder);

#endif
