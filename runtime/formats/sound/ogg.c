/* A file is a chain of links, each of which may interleave several streams, such as a skeleton or
 * video. Of each link this keeps the pages of the first sound stream. They get a serial number of
 * their own, and each header packet gets a page to itself. */
#include "formats/sound/ogg.h"

#include <ogg/ogg.h>

#include "base/array.h"
#include <SDL_endian.h>

/* Places in a page's header. The sizes of its segments follow, and one below 255 ends a packet. */
enum { FLAGS = 5, GRANULE = 6, SERIAL = 14, SEQUENCE = 18, SEGMENT_COUNT = 26, SIZES = 27 };
enum { CONTINUES = 1, BEGINS = 2, ENDS = 4 };
enum { FLAC_PREFIX = 9 }; /* bytes before what a plain FLAC file starts with */

/* libvorbisfile recurses for each link, and each bad page costs a checksum of up to 64 kB. */
enum { MOST_LINKS = 1000, MOST_BAD_PAGES = 1000 };

typedef struct {
  const char *signature;
  int header_packets; /* 0 for FLAC, whose pages are unwrapped */
} Coding;

typedef struct {
  ARRAY(uint8_t) bytes;
  const Coding *coding;
  uint32_t links;
  bool is_link_fresh; /* only pages that begin streams have come since its sound began */
  int serial;         /* that the link's sound has in the old file */
  int headers_left;
  bool has_samples;
  uint32_t sequence, old_sequence; /* of the next page */
} Tidier;

static const Coding *coding_of(const ogg_page *page) {
  static const Coding codings[] = {{"\1vorbis", 3}, {"OpusHead", 2}, {"\177FLAC", 0}};
  for (int i = 0; i < COUNT_OF(codings); i++)
    if (page->body_len > FLAC_PREFIX &&
        bytes_have(bytes_of(page->body, page->body_len), 0, codings[i].signature))
      return &codings[i];
  return NULL;
}

static bool append(Tidier *tidier, const uint8_t *bytes, long size) {
  if (size <= 0) return true;
  if (!ARRAY_RESERVE(&tidier->bytes, size)) return false;
  memcpy(tidier->bytes.items + tidier->bytes.count, bytes, size);
  tidier->bytes.count += (int)size;
  return true;
}

/* Writes a page's segments from `first` up to `end`, whose bytes are `body`, as a page. */
static bool write_page(Tidier *tidier, const ogg_page *page, int first, int end, Bytes body) {
  uint8_t header[SIZES + UINT8_MAX];
  memcpy(header, page->header, SIZES);
  memcpy(header + SIZES, page->header + SIZES + first, end - first);
  header[SEGMENT_COUNT] = (uint8_t)(end - first);
  if (first > 0) header[FLAGS] &= ~(CONTINUES | BEGINS);
  if (end < page->header[SEGMENT_COUNT]) header[FLAGS] &= ~ENDS;
  if (tidier->headers_left > 0) memset(header + GRANULE, 0, SERIAL - GRANULE);
  memcpy(header + SERIAL, &(uint32_t){SDL_SwapLE32(tidier->links)}, 4);
  memcpy(header + SEQUENCE, &(uint32_t){SDL_SwapLE32(tidier->sequence)}, 4);
  tidier->sequence++;
  ogg_page part = {header, SIZES + end - first, body.data, (long)body.size};
  ogg_page_checksum_set(&part);
  return append(tidier, header, part.header_len) && append(tidier, body.data, part.body_len);
}

static bool keep_page(Tidier *tidier, const ogg_page *page) {
  int skipped = ogg_page_bos(page) ? FLAC_PREFIX : 0;
  if (tidier->coding->header_packets == 0)
    return append(tidier, page->body + skipped, page->body_len - skipped);
  /* A gap in the numbers tells a decoder of damage. But one just after the headers is usual in a
   * recording of a broadcast. */
  if (tidier->has_samples) tidier->sequence += ogg_page_pageno(page) - tidier->old_sequence;
  tidier->old_sequence = ogg_page_pageno(page) + 1;
  Bytes body = {.data = page->body};
  for (int first = 0, end = 1, count = page->header[SEGMENT_COUNT]; end <= count; end++) {
    int size = page->header[SIZES + end - 1];
    body.size += size;
    bool ends_header = tidier->headers_left > 0 && size < UINT8_MAX;
    if (!ends_header && end < count) continue;
    if (!write_page(tidier, page, first, end, body)) return false;
    tidier->has_samples = tidier->headers_left == 0;
    tidier->headers_left -= ends_header;
    body = (Bytes){.data = body.data + body.size};
    first = end;
  }
  return true;
}

static bool take_page(Tidier *tidier, const ogg_page *page, Problem *problem) {
  const Coding *coding = ogg_page_bos(page) ? coding_of(page) : NULL;
  if (ogg_page_bos(page) && (!coding || tidier->is_link_fresh)) return true;
  tidier->is_link_fresh = coding != NULL;
  if (coding) {
    if (tidier->coding && (coding != tidier->coding || coding->header_packets == 0))
      return problem_set(problem, "it is a chain whose parts are not all Vorbis or all Opus");
    tidier->coding = coding;
    if (++tidier->links > MOST_LINKS)
      return problem_set(problem, "it is a chain of more than %d parts", MOST_LINKS);
    tidier->serial = ogg_page_serialno(page);
    tidier->headers_left = coding->header_packets;
    tidier->has_samples = false;
    tidier->sequence = 0;
  }
  if (!tidier->coding || ogg_page_serialno(page) != tidier->serial) return true;
  return keep_page(tidier, page) || problem_set(problem, OUT_OF_MEMORY);
}

bool ogg_tidy(Bytes *file, Problem *problem) {
  Tidier tidier = {0};
  ogg_sync_state sync = {file->data, (int)file->size, (int)file->size}; /* it reads in place */
  bool succeeded = true;
  int bad_pages = 0;
  for (long size = -1; succeeded && size != 0;) {
    ogg_page page;
    bool is_at_page = bytes_have(*file, sync.returned, "OggS");
    size = ogg_sync_pageseek(&sync, &page); /* below 0 it skipped bytes; at 0 it ran out */
    if (size > 0) succeeded = take_page(&tidier, &page, problem);
    else if (is_at_page && (size == 0 || ++bad_pages > MOST_BAD_PAGES))
      succeeded = problem_set(problem, SOUND_IS_DAMAGED);
  }
  if (succeeded && tidier.bytes.count > 0) {
    free(file->data);
    *file = bytes_of(tidier.bytes.items, tidier.bytes.count);
  } else {
    free(tidier.bytes.items);
  }
  return succeeded;
}
