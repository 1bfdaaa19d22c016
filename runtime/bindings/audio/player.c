/* The classes Sound, Music and Voice, and their properties. */
#include "bindings/audio/player.h"

#include <string.h>

Player *player_push(lua_State *L, const Class *class, int path, int game) {
  Player *self = object_new(L, class, sizeof *self, PLAYER_VALUES);
  self->controls = DEFAULT_CONTROLS;
  lua_pushvalue(L, path);
  lua_setiuservalue(L, -2, PLAYER_PATH);
  lua_pushvalue(L, game);
  lua_setiuservalue(L, -2, PLAYER_GAME);
  return self;
}

Game *player_game(lua_State *L) {
  lua_getiuservalue(L, 1, PLAYER_GAME);
  Game *game = game_at(L, -1);
  lua_pop(L, 1);
  return game;
}

int player_voices(lua_State *L, const Player *self, Voice **voices) {
  const Mixer *mixer = &player_game(L)->mixer;
  int count = 0;
  for (int i = 0; is_sound(self) && i < mixer->count; i++)
    if (mixer->voices[i]->owner == self->voice->owner && mixer->voices[i] != self->voice)
      voices[count++] = mixer->voices[i];
  voices[count] = self->voice;
  return count + 1;
}

void sound_renew_voice(lua_State *L, Player *self) {
  Voice *voice = voice_create(self->voice->clip, self->voice->owner, self->controls);
  if (!voice) raise_error(L, OUT_OF_MEMORY);
  voice_release(self->voice);
  self->voice = voice;
}

double check_volume(lua_State *L, int index) {
  double volume = check_finite(L, index, "volume");
  if (volume < 0 || volume > 1)
    raise_argument(L, index, "volume", "IndexSizeError", "must be from 0 to 1, not %f", volume);
  return volume;
}

/* ---- Controls: a property's detail is its offset in Controls ---- */

static void *field_of(Controls *controls, const Property *property) {
  return (char *)controls + property->detail;
}

static void *own_field(Player *self, const Property *property) {
  return field_of(is_sound(self) ? &self->controls : &self->voice->controls, property);
}

static int get_number(lua_State *L, void *self, const Property *property) {
  return push_number(L, *(double *)own_field(self, property));
}

static int get_flag(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, *(bool *)own_field(self, property));
}

static void assign(lua_State *L, Player *self, const Property *property, const void *value,
                   size_t size) {
  Voice *voices[MOST_VOICES + 1];
  memcpy(field_of(&self->controls, property), value, size);
  for (int i = player_voices(L, self, voices); i-- > 0;) {
    memcpy(field_of(&voices[i]->controls, property), value, size);
    if (property->detail == offsetof(Controls, volume)) voices[i]->volume_fade = (Fade){0};
  }
}

static double new_number(lua_State *L, const Player *self, const Property *property) {
  int is_number = 0;
  double value = lua_tonumberx(L, NEW_VALUE, &is_number);
  if (!is_number || !isfinite(value)) raise_property(L, property, "TypeError", "a finite number");
  return value;
}

static void set_volume(lua_State *L, void *self, const Property *property) {
  double volume = new_number(L, self, property);
  if (volume < 0 || volume > 1) raise_property(L, property, "IndexSizeError", "from 0 to 1");
  assign(L, self, property, &volume, sizeof volume);
}

static void set_rate(lua_State *L, void *self, const Property *property) {
  double rate = new_number(L, self, property);
  if (rate < LEAST_PLAYBACK_RATE || rate > MOST_PLAYBACK_RATE)
    raise_property(L, property, "NotSupportedError", "from 0.0625 to 16");
  assign(L, self, property, &rate, sizeof rate);
}

static void set_pan(lua_State *L, void *self, const Property *property) {
  double pan = clamp(new_number(L, self, property), -1, 1);
  assign(L, self, property, &pan, sizeof pan);
}

static void set_flag(lua_State *L, void *self, const Property *property) {
  bool flag = to_web_boolean(L, NEW_VALUE);
  assign(L, self, property, &flag, sizeof flag);
}

/* ---- State ---- */

static bool is_playing(lua_State *L, const Player *self) {
  Voice *voices[MOST_VOICES + 1];
  for (int i = player_voices(L, self, voices); i-- > 0;)
    if (voices[i]->state == VOICE_PLAYING) return true;
  return false;
}

static int get_paused(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, !is_playing(L, self));
}

static int get_ended(lua_State *L, void *self, const Property *property) {
  return push_boolean(L, ((Player *)self)->voice->state == VOICE_ENDED && !is_playing(L, self));
}

static int get_duration(lua_State *L, void *self, const Property *property) {
  return push_number(L, audio_clip_duration(((Player *)self)->voice->clip));
}

/* Rounded to the nanosecond, so that 30 frames read as 0.5; but the end is exactly `duration`. */
static int get_current_time(lua_State *L, void *self, const Property *property) {
  const Voice *voice = ((Player *)self)->voice;
  if (voice->position == audio_clip_duration(voice->clip)) return push_number(L, voice->position);
  return push_number(L, round(voice->position * 1e9) / 1e9);
}

/* A page restarts a sound by rewinding it and playing it, which must not start two voices. */
static void set_current_time(lua_State *L, void *player, const Property *property) {
  Player *self = player;
  double seconds = new_number(L, self, property);
  if (is_sound(self)) {
    if (self->voice->state == VOICE_STOPPED || self->voice->state == VOICE_ENDED)
      sound_renew_voice(L, self);
    self->is_cued = true;
    self->cued_at_frame = player_game(L)->frame;
  }
  voice_seek(self->voice, seconds);
}

static const Property properties[] = {
    {"volume", get_number, set_volume, offsetof(Controls, volume)},
    {"playbackRate", get_number, set_rate, offsetof(Controls, rate)},
    {"pan", get_number, set_pan, offsetof(Controls, pan)},
    {"loop", get_flag, set_flag, offsetof(Controls, loops)},
    {"muted", get_flag, set_flag, offsetof(Controls, is_muted)},
    {"currentTime", get_current_time, set_current_time},
    {"duration", get_duration},
    {"paused", get_paused},
    {"ended", get_ended},
    {"src", get_user_value},
    {0},
};

static const char READY[] = "tela.loadSound and tela.loadMusic return it ready to play";

static const Hint hints[] = {
    {"src", "call tela.loadSound(path) or tela.loadMusic(path) for another file"},
    {"onended", "check its `ended` field each frame, or set `loop` to repeat it"},
    {"onerror", "loading raises an error, which pcall can catch"},
    {"oncanplay*", READY},
    {"onload*", READY},
    {"preload", READY},
    {"on*", "check `paused`, `ended` or `currentTime` each frame"},
    {"autoplay", "call play() after loading it"},
    {"paused", "call pause() or play()"},
    {0},
};

static void release(void *self) { voice_release(((Player *)self)->voice); }

const Class sound_class = {"Sound", "sound", NULL, properties, hints, .release = release};
const Class music_class = {"Music", "music", NULL, properties, hints, .release = release};
const Class voice_class = {"Voice", "voice", NULL, properties, hints, .release = release};
