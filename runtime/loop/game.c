#include "loop/game.h"

#include <glib.h>

void game_init(Game *game, Host *host) {
  *game = (Game){.host = host, .fps = 60, .seed = g_random_int()};
}

void game_release(Game *game) {
  ARRAY_FREE(&game->timers.heap);
  ARRAY_FREE(&game->input.queue);
  screen_release(&game->screen);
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
