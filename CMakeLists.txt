cmake_minimum_required(VERSION 3.18...3.31)
project(starcert LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
option(STARCERT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

function(native_module name source package)
  nanobind_add_module(${name} NB_STATIC NOMINSIZE ${source})
  target_include_directories(${name} PRIVATE .)
  if(NOT MSVC)
    # No fused multiply-add: branching scores, and so node counts, must not depend on the CPU.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Wno-psabi
                           -ffp-contract=off)
  endif()
  if(STARCERT_SANITIZE)
    target_compile_options(${name} PRIVATE -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
                           -D_GLIBCXX_ASSERTIONS)
    target_link_options(${name} PRIVATE -fsanitize=address,undefined)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION ${package})
endfunction()

native_module(_star_battle puzzles/native/star_battle/module.cpp starcert_puzzles)
native_module(_enumerator checkers/native/enumerator.cpp starcert_checkers)
native_module(_proofs checkers/native/proof/module.cpp starcert_checkers)
native_module(_general checkers/native/learner/module.cpp starcert_checkers)
native_module(_tuned checkers/native/tuned/module.cpp starcert_checkers)
native_module(_arrays checkers/native/arrays/module.cpp starcert_checkers)
