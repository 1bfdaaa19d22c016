/* What sounds, music and voices have in common. Music and a voice each control one Voice; a sound
 * controls all that it has started, and reports on the newest. */
#pragma once
#include "bindings/core/game.h"

enum { PLAYER_PATH = 1, PLAYER_GAME, PLAYER_VALUES = PLAYER_GAME }; /* its user values */

typedef struct {
  Object object;
  Voice *voice;
  /* Only for a sound: */
  Controls controls;     /* what a new voice starts with */
  bool is_cued;          /* its next play takes `voice` and makes no new one */
  int64_t cued_at_frame; /* a voice that is playing stays cued only for this frame */
} Player;

extern const Class sound_class, music_class, voice_class;
extern const luaL_Reg player_methods[], fade_methods[], sound_methods[];

/* Pushes a player with no voice yet. `path` and `game` are absolute or upvalue indices. */
Player *player_push(lua_State *L, const Class *class, int path, int game);

/* The game of the player at index 1. */
Game *player_game(lua_State *L);

static inline bool is_sound(const Player *self) { return self->object.class == &sound_class; }

/* Fills `voices`, which has room for MOST_VOICES + 1, with those that it controls. */
int player_voices(lua_State *L, const Player *self, Voice **voices);

/* Gives a sound a fresh voice as its newest. */
void sound_renew_voice(lua_State *L, Player *self);

#define LEAST_PLAYBACK_RATE 0.0625
#define MOST_PLAYBACK_RATE 16.0

double check_volume(lua_State *L, int index);
