#pragma once

/* Compiles a function a second time for AVX2, which is used where the processor has it. That copy
 * has no fused multiply-add, so both give the same results. The copy is chosen while the program
 * loads, which is too early for ThreadSanitizer. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define HOT __attribute__((target_clones("avx2", "default")))
#else
#define HOT
#endif
