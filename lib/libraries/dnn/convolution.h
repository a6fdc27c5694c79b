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
    void *workspace;   // if it runs by Winograd's method
} Convolution;

// convolution_descriptors.c: checks that they fit together. The tensors have no data yet.
Convolution take_convolution(Work *work, Pass pass, cudnnConvolutionDescriptor_t descriptor,
                             cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w,
                             cudnnTensorDescriptor_t y);
void take_convolution_data(Work *work, Convolution *convolution, const void *x, const void *w,
                           const void *y);

// products.c
void convolve_by_products(Work *work, const Convolution *convolution, double alpha, double beta);

// winograd.c: the bytes are 0 if the method can't be used.
size_t winograd_workspace(const Convolution *convolution);
bool winograd_pays(const Convolution *convolution);
void convolve_by_winograd(Work *work, const Convolution *convolution, double alpha, double beta);

// algorithms.c
void take_algorithm(Work *work, Convolution *convolution, int algorithm, void *workspace,
                    size_t workspace_bytes);
void convolve(Work *work, const Convolution *convolution, double alpha, double beta);
