/* On the web no thread pulls from the speaker's source, so its samples are queued ahead of time. */
#pragma once

/* Call at each refresh of the display, whether or not there is a speaker. */
void speaker_mix_ahead(void);
