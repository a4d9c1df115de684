# Copy this folder anywhere, then:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_TESTCONV_IS_INSTALLED && cmake --build build
# Or, for one plugin and without CMake:
#   cc -shared -fPIC -o rig.so rig.c $(pkg-config --cflags --libs testconv)
cmake_minimum_required(VERSION 3.18)
project(testconv_sample_plugins LANGUAGES C)

find_package(testconv 1 REQUIRED)
testconv_add_plugin(rig rig.c)
testconv_add_plugin(brief brief.c)
