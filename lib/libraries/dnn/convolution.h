// A convolution relates three tensors: the input x, the filter w and the output y. Each of its
// three passes computes one of them, or its gradient, from the other two.
#pragma once

#include "libraries/dnn/dnn.h"

struct cudnnConvolutionStruct {
    int rank, padding[SPATIAL_AXES], strides[SPATIAL_AXES], dilations[SPATIAL_AXES], groups;
    cudnnConvolutionMode_t mode;
    cudnnDataType_t type;
    cudnnMathType_t math;
    cudnnReorderType_t reorder;
};

// Each is named for what it computes.
typedef enum { PASS_X, PASS_W, PASS_Y } Pass;

typedef struct {
    Pass pass;
    struct cudnnConvolutionStruct shape;
    Tensor tensors[3]; // by Pass
} Convolution;

// convolution_descriptors.c: checks that they fit together. The tensors have no data yet.
Convolution take_convolution(Work *work, Pass pass, cudnnConvolutionDescriptor_t descriptor,
                             cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w,
                             cudnnTensorDescriptor_t y);
void take_convolution_data(Work *work, Convolution *convolution, const void *x, const void *w,
                           const void *y);

// products.c
void convolve_by_products(Work *work, const Convolution *convolution, double alpha, double beta);

// algorithms.c
void check_algorithm(Work *work, const Convolution *convolution, int algorithm);
