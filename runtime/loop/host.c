#include "loop/host.h"

#include <stdio.h>

#include "base/strings.h"
#include "os/os.h"
#include "os/thread.h"
#include "text/generic_fonts.h"
#include "text/system_fonts.h"

/* One thread records; past this many, the rest wait for it more than they draw. */
enum { MOST_USEFUL_THREADS = 8 };

static bool default_threads(int *threads, Problem *problem) {
  const char *text = getenv("TELA_THREADS");
  int64_t count = min_int(processor_count(), MOST_USEFUL_THREADS);
  if (text && *text && !string_to_integer(text, 1, RASTER_MAX_THREADS, &count))
    return problem_set(problem, "TELA_THREADS must be a whole number from 1 to %d, not '%s'",
                       RASTER_MAX_THREADS, text);
  *threads = (int)count;
  return true;
}

bool host_init(Host *host, int threads, Problem *problem) {
  const Kernels *kernels = kernels_choose(getenv("TELA_SIMD"), problem);
  if (!kernels || (threads == 0 && !default_threads(&threads, problem))) return false;
  const char *fonts = generic_fonts_folder();
  if (fonts && os_status(fonts).kind != FILE_FOLDER)
    return problem_set(problem, "TELA_FONTS must be a folder, not '%s'", fonts);
  *host = (Host){.raster = raster_create(kernels, threads),
                 .fonts = {generic_font_read_installed, fonts}};
  return host->raster || problem_set(problem, OUT_OF_MEMORY);
}

void host_release(Host *host) {
  speaker_close(host->speaker);
  wav_destroy(host->wav);
  window_destroy(host->window);
  system_fonts_release(&host->fonts);
  if (host->raster) raster_destroy(host->raster);
}

Window *host_window(Host *host, Problem *problem) {
  if (!host->window) host->window = window_connect(problem);
  return host->window;
}

Speaker *host_speaker(Host *host) {
  if (host->has_sought_speaker) return host->speaker;
  host->has_sought_speaker = true;
  Problem problem;
  host->speaker = speaker_open(&problem);
  if (host->speaker) return host->speaker;
  fprintf(stderr, "tela: no audio device, so the game is silent (%s)\n", problem.text);
  return NULL;
}
