recipes += {
  # tela takes only the device from SDL_mixer.
  'libsdl2-mixer': {
    'provides': 'SDL2_mixer',
    'version': '2.6',
    'files': {'src/@0@.c': 'effect_position effect_stereoreverse effects_internal mixer music utils codecs/load_aiff codecs/load_voc'},
    'includes': ['include', 'src', 'src/codecs'],
    'needs': ['sdl2'],
  },
  'dr_mp3': {
    'package': 'libsdl2-mixer',
    'provides': 'dr_mp3',
    'version': '0.6',
    'made': files('dr_mp3.c'),
    'includes': ['src/codecs/dr_libs'],
    'user_flags': ['-DDR_MP3_NO_STDIO'],
    'is_hot': not is_web,
  },
  'dr_flac': {
    'package': 'libsdl2-mixer',
    'provides': 'dr_flac',
    'version': '0.12',
    'made': files('dr_flac.c'),
    'includes': ['src/codecs/dr_libs'],
    'user_flags': ['-DDR_FLAC_NO_OGG', '-DDR_FLAC_NO_STDIO'],
  },
  'libogg': {
    'provides': 'ogg',
    'version': '1.3',
    'files': {'src/@0@.c': 'bitwise framing'},
    'includes': ['include'],
    'our_includes': include_directories('.'),
  },
  'opus': {
    'provides': 'opus',
    'version': '1.3',
    'files': {
      'celt/@0@.c': '''bands celt celt_decoder celt_lpc cwrs entcode entdec entenc kiss_fft laplace
        mathops mdct modes pitch quant_bands rate vq''',
      'silk/@0@.c': '''CNG LPC_analysis_filter LPC_fit LPC_inv_pred_gain NLSF2A NLSF_decode NLSF_stabilize
        NLSF_unpack PLC bwexpander bwexpander_32 code_signs dec_API decoder_set_fs gain_quant
        init_decoder lin2log log2lin pitch_est_tables resampler resampler_rom shell_coder sort
        stereo_MS_to_LR stereo_decode_pred sum_sqr_shift table_LSF_cos''',
      'silk/decode_@0@.c': 'core frame indices parameters pitch pulses',
      'silk/resampler_private_@0@.c': 'AR2 IIR_FIR down_FIR up2_HQ',
      'silk/tables_@0@.c': 'LTP NLSF_CB_NB_MB NLSF_CB_WB gain other pitch_lag pulses_per_block',
      'src/@0@.c': 'opus opus_decoder opus_multistream opus_multistream_decoder',
    },
    'includes': ['include', 'celt', 'silk', 'silk/float'],
    'flags': ['-DOPUS_BUILD', '-DVAR_ARRAYS', '-DHAVE_LRINTF', '-Dencode_size=opus_encode_size'], # tela has one too
    'is_hot': true,
  },
  'opusfile': {
    'provides': 'opusfile',
    'version': '0.12',
    'files': {'src/@0@.c': 'info internal opusfile stream'},
    'includes': ['include'],
    'needs': ['ogg', 'opus'],
  },
  'libvorbis': {
    'provides': 'vorbisfile',
    'version': '1.3',
    'files': {
      'lib/@0@.c': '''bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct
        psy registry res0 sharedbook smallft synthesis vorbisfile window''',
    },
    'includes': ['include'],
    'flags': system == 'windows' ? [] : ['-DHAVE_ALLOCA_H'],
    'needs': ['ogg'],
    'is_hot': not is_web,
  },
}
