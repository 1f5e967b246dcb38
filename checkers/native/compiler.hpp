// Hints to the compiler. They change speed, and never a result.
#pragma once
#include <cstdint>  // defines __GLIBC__, where that is the C library

// A HOT function is built twice, and the loader picks the copy that this CPU can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define HOT __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define HOT
#endif

// An INLINE function becomes part of each copy of its HOT caller, and so gets the newer instructions too.
#if defined(__GNUC__)
#define INLINE inline __attribute__((always_inline))
#else
#define INLINE inline
#endif
