#include "base/strings.h"
#include "formats/encoding/encoding.h"

static bool take_number(Bytes *rest, uint64_t *number) {
  size_t digits = 0;
  for (*number = 0; ascii_is_digit(bytes_at(*rest, digits)) && *number <= UINT32_MAX; digits++)
    *number = *number * 10 + rest->data[digits] - '0';
  bytes_skip(rest, digits);
  bytes_skip_spaces(rest);
  if (digits == 0 || *number > UINT32_MAX || (rest->size > 0 && *rest->data != ',')) return false;
  if (rest->size > 0) bytes_skip(rest, 1);
  return true;
}

bool tile_csv_decode(Bytes packed, Bytes out, Problem *problem) {
  size_t written = 0;
  for (bytes_skip_spaces(&packed); packed.size > 0; bytes_skip_spaces(&packed)) {
    uint64_t number = 0;
    if (!take_number(&packed, &number))
      return problem_set(problem, "item %d of its data is not a tile", (int)(written / 4 + 1));
    if (out.size - written < 4) return problem_set(problem, DATA_TOO_LONG);
    for (int shift = 0; shift < 32; shift += 8) out.data[written++] = (uint8_t)(number >> shift);
  }
  return written == out.size || problem_set(problem, DATA_TOO_SHORT);
}
