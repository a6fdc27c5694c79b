// Runs warps on sub-groups, OpenCL's name for the work-items that a device runs in lockstep. A
// build is made for a width of sub-group, and is right for that or any multiple
// (lib/device/subgroup.cl). Some drivers choose the width as they build, so it is checked
// afterwards.
#pragma once

#include "runtime/module/variant.h"

// Whether the device has the sub-groups that a form needs for this block, if it needs any.
bool subgroups_suit(const ImageForm *form, const DeviceInfo *info, dim3 block);
// The form's kind as users know it: any form is native if it runs whole warps on sub-groups.
FormKind subgroups_kind(const ImageForm *form, size_t width);
// The width that a form would be built for, or 0.
uint32_t subgroups_width(const ImageForm *form, const DeviceInfo *info, dim3 block);
// Sets what a recipe says of sub-groups, and the block's size if those need it.
void subgroups_choose(Recipe *recipe, const DeviceInfo *info, dim3 block);
// After a build that gave that status and can't be used, changes the recipe to narrower sub-groups
// or none. False if that would not help.
bool subgroups_step_down(Recipe *recipe, const DeviceInfo *info, dim3 block, Status status);
size_t subgroups_scratch_warp_bytes(const Recipe *recipe);
// Asks a new build for its width. If that is too small it can't be used, and the profile is
// lowered.
bool subgroups_check(const Variant *variant);
