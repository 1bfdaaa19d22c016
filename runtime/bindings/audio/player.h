/* The classes Sound, Music and Voice, each of which holds a Player. */
#pragma once
#include "audio/player.h"
#include "bindings/core/game.h"

/* Its user values. The last keeps the file in the cache. */
enum { PLAYER_PATH = 1, PLAYER_GAME, PLAYER_DATA, PLAYER_VALUES = PLAYER_DATA };

typedef struct {
  Object object;
  Player player;
} PlayerObject;

extern const Class sound_class, music_class, voice_class;
extern const luaL_Reg player_methods[], fade_methods[], sound_methods[];

/* The game of the player at index 1. */
Game *player_game(lua_State *L);

double check_volume(lua_State *L, int index);
