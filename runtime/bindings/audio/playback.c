/* The methods of Sound, Music and Voice. */
#include <string.h>

#include "base/strings.h"
#include "bindings/audio/played.h"
#include "bindings/audio/player.h"
#include "bindings/core/files.h"

/* A flat list: each path is followed by its frame. */
static Player *this_player(lua_State *L) {
  Player *self = object_test(L, 1, &music_class);
  if (!self) self = object_test(L, 1, &voice_class);
  return self ? self : object_self(L, &sound_class);
}

static Player *this_single_player(lua_State *L) {
  Player *self = object_test(L, 1, &voice_class);
  return self ? self : object_self(L, &music_class);
}

static void log_play(lua_State *L) {
  const Game *game = player_game(L);
  if (!game->is_sandboxed || game->journal) return; /* only a spec reads the list */
  lua_getiuservalue(L, 1, PLAYER_GAME);
  game_push_table(L, -1, GAME_PLAYED_SOUNDS);
  lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
  lua_getiuservalue(L, 1, PLAYER_PATH);
  lua_rawseti(L, -2, length + 1);
  lua_pushinteger(L, game->frame);
  lua_rawseti(L, -2, length + 2);
  lua_pop(L, 2);
}

void push_played_sounds(lua_State *L, int game) {
  game_push_table(L, game, GAME_PLAYED_SOUNDS);
  lua_Integer count = (lua_Integer)lua_rawlen(L, -1) / 2;
  lua_newtable(L);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_createtable(L, 0, 2);
    lua_rawgeti(L, -3, 2 * i - 1);
    lua_setfield(L, -2, "path");
    lua_rawgeti(L, -3, 2 * i);
    lua_setfield(L, -2, "frame");
    lua_rawseti(L, -2, i);
  }
  lua_remove(L, -2);
}

static Controls check_play_options(lua_State *L, Controls controls) {
  static const char *const known[] = {"volume", "playbackRate", "pan", "loop", NULL};
  check_options(L, 2, known);
  controls.volume = option_number(L, 2, "volume", controls.volume, 0, 1);
  controls.rate =
      option_number(L, 2, "playbackRate", controls.rate, LEAST_PLAYBACK_RATE, MOST_PLAYBACK_RATE);
  controls.pan = clamp(option_number(L, 2, "pan", controls.pan, -HUGE_VAL, HUGE_VAL), -1, 1);
  controls.loops = option_boolean(L, 2, "loop", controls.loops);
  this_player(L); /* a finaliser may have ended it meanwhile */
  return controls;
}

/* Resumes what sound:pause() held. True if there was any, and then one of those is the newest. */
static bool resume_voices(lua_State *L, Player *self) {
  Voice *voices[MOST_VOICES + 1], *newest = NULL;
  for (int i = 0, count = player_voices(L, self, voices); i < count; i++) {
    if (!voices[i]->waits_for_owner) continue;
    newest = voices[i];
    voice_play(newest); /* a sound's paused voices stay in the mixer */
  }
  if (!newest) return false;
  voice_retain(newest);
  voice_release(self->voice);
  self->voice = newest;
  return true;
}

static int play_sound(lua_State *L, Player *self) {
  lua_settop(L, 2);
  lua_getiuservalue(L, 1, PLAYER_PATH);
  lua_getiuservalue(L, 1, PLAYER_GAME);
  Player *handle = player_push(L, &voice_class, 3, 4);
  check_play_options(L, self->controls); /* before anything changes */
  int64_t frame = player_game(L)->frame;
  bool is_cued =
      self->is_cued && (self->voice->state == VOICE_STOPPED || self->cued_at_frame == frame);
  if (!resume_voices(L, self) && !is_cued) sound_renew_voice(L, self);
  self->is_cued = false;
  handle->voice = voice_retain(self->voice);
  Controls controls = check_play_options(L, handle->voice->controls);
  handle->voice->controls = controls;
  mixer_play(&player_game(L)->mixer, handle->voice);
  log_play(L);
  lua_settop(L, 5);
  return 1;
}

static int play_single(lua_State *L, Player *self) {
  bool was_playing = self->voice->state == VOICE_PLAYING;
  mixer_play(&player_game(L)->mixer, self->voice);
  if (!was_playing) log_play(L);
  lua_settop(L, 1);
  return 1;
}

static int l_play(lua_State *L) {
  Player *self = this_player(L);
  if (is_sound(self)) return play_sound(L, self);
  Controls controls = check_play_options(L, self->voice->controls);
  self->voice->controls = controls;
  return play_single(L, self);
}

static int l_pause(lua_State *L) {
  Player *self = this_player(L);
  Voice *voices[MOST_VOICES + 1];
  for (int i = player_voices(L, self, voices); i-- > 0;) {
    if (voices[i]->state == VOICE_PLAYING) voices[i]->waits_for_owner = is_sound(self);
    voice_pause(voices[i]);
  }
  return 0;
}

static int l_stop(lua_State *L) {
  Player *self = this_player(L);
  Voice *voices[MOST_VOICES + 1];
  for (int i = player_voices(L, self, voices); i-- > 0;) voice_stop(voices[i]);
  self->is_cued = false;
  return 0;
}

static int l_add_event_listener(lua_State *L) {
  raise_error(L,
              "TypeError: a %s sends no events in tela: it is ready once loaded, and its `ended` "
              "field says when it is over",
              this_player(L)->object.class->name);
}

static double check_seconds(lua_State *L, int index) {
  double seconds = check_finite(L, index, "seconds");
  if (seconds < 0) raise_argument(L, index, "seconds", "RangeError", "must not be negative");
  return seconds;
}

static int l_fade_to(lua_State *L) {
  Player *self = this_single_player(L);
  double volume = check_volume(L, 2), seconds = check_seconds(L, 3);
  voice_fade_to(self->voice, volume, seconds);
  return 0;
}

static int l_fade_in(lua_State *L) {
  Player *self = this_single_player(L);
  voice_fade_in(self->voice, check_seconds(L, 2));
  return play_single(L, self);
}

static int l_fade_out(lua_State *L) {
  Player *self = this_single_player(L);
  voice_fade_out(self->voice, check_seconds(L, 2));
  return 0;
}

static int l_save_as(lua_State *L) {
  const Player *self = object_self(L, &sound_class);
  const char *path = check_path(L, 2);
  size_t length = strlen(path);
  if (length < 4 || !string_equals_ignoring_case(path + length - 4, ".wav"))
    raise_argument(L, 2, "path", "NotSupportedError", "must end in .wav");
  FilePath placed;
  Problem problem;
  if (!file_place(&player_game(L)->roots, path, &placed, &problem) ||
      !audio_clip_save(self->voice->clip, placed.text, &problem))
    raise_error(L, "%s", problem.text);
  return 0;
}

const luaL_Reg player_methods[] = {
    {"play", l_play},
    {"pause", l_pause},
    {"stop", l_stop},
    {"addEventListener", l_add_event_listener},
    {0},
};
const luaL_Reg fade_methods[] = {
    {"fadeTo", l_fade_to}, {"fadeIn", l_fade_in}, {"fadeOut", l_fade_out}, {0}};
const luaL_Reg sound_methods[] = {{"saveAs", l_save_as}, {0}};
