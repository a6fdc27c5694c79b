cmake_minimum_required(VERSION 3.18)
project(static_runtime LANGUAGES CXX CUDA)
add_executable(program ../answer.cu)
