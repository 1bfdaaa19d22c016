#include "loop/game.h"

#include "os/os.h"

void game_init(Game *game, Host *host) {
  *game = (Game){.host = host, .fps = 60, .seed = (uint32_t)random_seed()};
  mixer_init(&game->mixer);
}

void game_release(Game *game) {
  ARRAY_FREE(&game->timers.heap);
  ARRAY_FREE(&game->input.queue);
  mixer_release(&game->mixer);
  screen_release(&game->screen);
}

bool game_open_files(Game *game, Problem *problem) {
  Host *host = game->host;
  bool wants_wav = game->captures->paths.wav != NULL;
  wav_destroy(host->wav);
  host->wav = wants_wav ? wav_create(OUTPUT_RATE, 2, problem) : NULL;
  return (!wants_wav || host->wav) && captures_open(game->captures, problem);
}

bool game_close_files(Game *game, Screen *last, Problem *problem) {
  Wav *wav = game->host->wav;
  const CapturePaths *paths = &game->captures->paths;
  bool wants_frame = last && (paths->screenshot || (paths->gif && last->canvas));
  Target *frame = wants_frame ? screen_compose(last, problem) : NULL;
  return captures_close(game->captures, frame, problem) && (frame || !wants_frame) &&
         journal_close_file(game->journal, problem) &&
         (!wav || wav_save(wav, game->captures->paths.wav, problem));
}

bool game_find_file(const Game *game, const char *path, FilePath *found, Problem *problem) {
  if (game->watch) watch_game_path(game->watch, &game->roots, path);
  return file_find(&game->roots, path, found, problem);
}

void game_set_fps(Game *game, double fps) {
  game->fps = fps;
  game->rate_changed_at_frame = game->frame;
  game->rate_changed_at_time = game->now;
}

void game_start_frame(Game *game) {
  double frames = (double)(++game->frame - game->rate_changed_at_frame);
  game->now = game->rate_changed_at_time + frames * 1000 / game->fps;
  input_start_frame(&game->input);
}

bool game_advance_sound(Game *game, Problem *problem) {
  double seconds = game->now / 1000;
  Wav *wav = game->host->wav;
  if (wav && !mixer_record(&game->mixer, seconds, wav, problem)) return false;
  /* What the script started is sent before it moves, or its beginning would be skipped. */
  if (!game->mixer.live && !game_send_sound(game, problem)) return false;
  mixer_advance(&game->mixer, seconds);
  return true;
}

bool game_send_sound(Game *game, Problem *problem) {
  Mixer *mixer = &game->mixer;
  if (game->has_quit) mixer_stop_all(mixer);
  if (game->is_headless || mixer->is_suspended || mixer->last_owner == 0) return true;
  if (journal_is_hurried(game->journal)) return true;
  AudioDevice *speaker = host_speaker(game->host);
  return !speaker || mixer_send(mixer, speaker, problem);
}

void game_suspend_sound(Game *game) {
  game->mixer.is_suspended = true;
  mixer_disconnect(&game->mixer);
}

void game_resume_sound(Game *game) { game->mixer.is_suspended = false; }
