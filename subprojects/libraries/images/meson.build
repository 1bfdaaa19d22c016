configure_file(
  input: sources / 'libpng1.6/scripts/pnglibconf.h.prebuilt',
  output: 'pnglibconf.h',
  copy: true,
)
configure_file(
  output: 'jconfig.h',
  configuration: {
    'JPEG_LIB_VERSION': 62,
    'LIBJPEG_TURBO_VERSION': '2.1.5',
    'LIBJPEG_TURBO_VERSION_NUMBER': 2001005,
    'BITS_IN_JSAMPLE': 8,
    'D_ARITH_CODING_SUPPORTED': 1,
    'MEM_SRCDST_SUPPORTED': 1,
  },
)
configure_file(
  output: 'jconfigint.h',
  configuration: {
    'BUILD': '""',
    'FALLTHROUGH': '',
    'HAVE_BUILTIN_CTZL': system != 'windows',
    'INLINE': 'inline',
    'PACKAGE_NAME': '"libjpeg-turbo"',
    'SIZEOF_SIZE_T': '__SIZEOF_SIZE_T__',
    'THREAD_LOCAL': '',
    'VERSION': '"2.1.5"',
  },
)
configure_file(
  input: sources / 'libjpeg-turbo/jversion.h.in',
  output: 'jversion.h',
  configuration: {'COPYRIGHT_YEAR': '1991-2023'},
)

recipes += {
  'libpng1.6': {
    'provides': 'libpng',
    'version': '1.6',
    'files': {
      '@0@.c': 'png intel/intel_init intel/filter_sse2_intrinsics',
      'png@0@.c': 'error get mem pread read rio rtran rutil set trans wio write wtran wutil',
    },
    'our_includes': include_directories('.'),
    'flags': is_web ? [] : ['-DPNG_INTEL_SSE'],
    'needs': ['zlib'],
    'is_hot': not is_web,
  },
  'libjpeg-turbo': {
    'provides': 'libjpeg',
    'version': '2.1',
    'files': {
      'jc@0@.c': '''apimin apistd coefct color dctmgr huff init mainct marker master omapi param
        phuff prepct sample''',
      'jd@0@.c': '''apimin apistd arith atadst atasrc coefct color dctmgr huff input mainct marker
        master merge phuff postct sample''',
      'j@0@.c': '''aricom error fdctflt fdctfst fdctint idctflt idctfst idctint idctred memmgr memnobs
        quant1 quant2 simd_none utils''',
    },
    'our_includes': include_directories('.'),
    'flags': ['-DNO_GETENV', '-DNO_PUTENV'],
    'is_hot': not is_web,
  },
  'giflib': {
    'provides': 'libgif',
    'version': '5.2',
    'files': {'@0@.c': 'dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray'},
  },
}
