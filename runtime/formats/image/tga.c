/* Truevision TGA: grey, colour or indexed, and plain or run-length coded. */
#include <string.h>

#include "formats/image/codecs.h"

enum { HEADER = 18, INDEXED = 1, GREY = 3, RUN_LENGTH = 8, RIGHT_TO_LEFT = 16, TOP_DOWN = 32 };

static bool is_color_depth(int bits) {
  return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static inline void read_color(const uint8_t *from, int bits, bool has_alpha_bit, uint8_t *to) {
  if (bits >= 24) {
    memcpy(to, (uint8_t[]){from[2], from[1], from[0], bits == 32 ? from[3] : 255}, 4);
    return;
  }
  int color = from[0] | from[1] << 8;
  for (int i = 0; i < 3; i++) to[i] = (uint8_t)(((color >> (10 - 5 * i) & 31) * 255 + 15) / 31);
  to[3] = has_alpha_bit && color < 0x8000 ? 0 : 255;
}

/* Some programs write zeros for alpha, and mean opaque. */
static void ignore_zero_alpha(RgbaImage image) {
  for (size_t i = 3; i < image_size(image); i += 4)
    if (image.rgba[i] != 0) return;
  for (size_t i = 3; i < image_size(image); i += 4) image.rgba[i] = 255;
}

bool tga_decode(Bytes file, RgbaImage *image, Problem *problem) {
  uint8_t header[HEADER];
  Bytes rest = file;
  if (!bytes_take(&rest, header, HEADER)) return problem_set(problem, CUT_SHORT);
  int kind = header[2] & ~RUN_LENGTH, bits = header[16], palette_bits = header[7];
  int flags = header[17], alpha_bits = flags & 15;
  size_t first_color = little_endian(file, 3, 2), color_size = (palette_bits + 7) / 8;
  size_t colors = header[1] ? little_endian(file, 5, 2) : 0, pixel_size = (bits + 7) / 8;
  bool is_known =
      kind == INDEXED || kind == GREY ? bits == 8 || bits == 16 : kind == 2 && is_color_depth(bits);
  if (!is_known || (kind == INDEXED && !is_color_depth(palette_bits)))
    return problem_set(problem, "it is not a TGA image of a known type");
  if (!image_allocate(image, little_endian(file, 12, 2), little_endian(file, 14, 2), problem))
    return false;
  if (header[0] + colors * color_size > rest.size) return problem_set(problem, CUT_SHORT);
  const uint8_t *palette = rest.data + header[0];
  bytes_skip(&rest, header[0] + colors * color_size);

  const uint8_t *value = rest.data;
  uint8_t packet = 0;
  int left = 0; /* in the packet, whose top bit means that it repeats one value */
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++, left--) {
      bool starts_packet = header[2] & RUN_LENGTH && left == 0;
      if (starts_packet && !bytes_take(&rest, &packet, 1)) return problem_set(problem, CUT_SHORT);
      if (starts_packet) left = (packet & 127) + 1;
      if (starts_packet || packet < 128) {
        if (rest.size < pixel_size) return problem_set(problem, CUT_SHORT);
        value = rest.data;
        bytes_skip(&rest, pixel_size);
      }
      uint8_t *to = image_pixel(*image, flags & RIGHT_TO_LEFT ? image->width - 1 - x : x,
                                flags & TOP_DOWN ? y : image->height - 1 - y);
      size_t index = (size_t)(value[0] | (bits == 16 ? value[1] << 8 : 0)) - first_color;
      if (kind == GREY)
        memcpy(to, (uint8_t[]){value[0], value[0], value[0], bits == 16 ? value[1] : 255}, 4);
      else if (kind != INDEXED) read_color(value, bits, alpha_bits, to);
      else if (index < colors)
        read_color(palette + index * color_size, palette_bits, alpha_bits, to);
      else return problem_set(problem, "a pixel's colour is not in its palette");
    }
  }
  if (kind == INDEXED || alpha_bits != 8) ignore_zero_alpha(*image);
  return true;
}
