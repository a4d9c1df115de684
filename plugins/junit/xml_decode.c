/* Decodes ahead of libxml2, since control characters must be found before it sees them. */
#include "xml_decode.h"

#include <errno.h>
#include <libxml/encoding.h>
#include <stdio.h>

/* The value of `encoding` in the XML declaration. */
static tc_str declared_encoding(tc_str head) {
    head = tc_str_trim(head);
    if (!tc_str_eat(&head, TC_STR("<?xml")) || !tc_str_cut(head, TC_STR("?>"), &head, NULL) ||
        !tc_str_cut(head, TC_STR("encoding"), NULL, &head))
        return TC_STR("");
    tc_str_cut(head, TC_STR("="), NULL, &head);
    head = tc_str_trim(head);
    tc_str_cut(tc_str_skip(head, 1), tc_str_head(head, 1), &head, NULL);
    return head;
}

static tc_str find_encoding(tc_str head) {
    int size = (int)tc_str_head(head, 4).len;
    xmlCharEncoding marked = xmlDetectCharEncoding((const unsigned char *)head.ptr, size);
    if (marked == XML_CHAR_ENCODING_UTF16LE)
        return TC_STR("UTF-16LE");
    if (marked == XML_CHAR_ENCODING_UTF16BE)
        return TC_STR("UTF-16BE");
    /* A declaration that can be read byte by byte is not in UTF-16, whatever it says. */
    tc_str declared = declared_encoding(head);
    bool unicode = tc_str_starts(declared, TC_STR("UTF")) || tc_str_starts(declared, TC_STR("utf"));
    return unicode ? TC_STR("") : declared;
}

bool xml_decoder_open(xml_decoder *decoder, tc_str head) {
    snprintf(decoder->encoding, sizeof decoder->encoding, "%.*s", TC_ARG(find_encoding(head)));
    if (!*decoder->encoding)
        return true;
    iconv_t converter = iconv_open("UTF-8", decoder->encoding);
    if ((intptr_t)converter != -1)
        decoder->converter = converter;
    else if (errno == ENOMEM)
        tc_out_of_memory();
    return decoder->converter;
}

void xml_decoder_feed(xml_decoder *decoder, tc_str bytes, tc_buf *text) {
    tc_buf *rest = &decoder->rest;
    if (!tc_buf_append(decoder->converter ? rest : text, bytes) || !rest->len)
        return;
    size_t unit = strncmp(decoder->encoding, "UTF-16", 6) == 0 ? 2 : 1;
    char *from = rest->ptr;
    for (int error = 0; rest->len && error != EINVAL;) {
        char piece[4096], *to = piece;
        size_t room = sizeof piece;
        error = iconv(decoder->converter, &from, &rest->len, &to, &room) == (size_t)-1 ? errno : 0;
        tc_buf_append(text, tc_str_make(piece, sizeof piece - room));
        if (error == EILSEQ) {
            tc_buf_append(text, TC_STR("\uFFFD"));
            from += unit;
            rest->len -= unit;
        }
    }
    memmove(rest->ptr, from, rest->len);
}

void xml_decoder_close(xml_decoder *decoder) {
    if (decoder->converter)
        iconv_close(decoder->converter);
    tc_buf_free(&decoder->rest);
}
