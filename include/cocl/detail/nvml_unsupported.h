// The functions of NVML that OpenCL has no answer for. Each returns NVML_ERROR_NOT_SUPPORTED and
// prints nothing, since NVIDIA's own GPUs refuse many of them and callers expect it. A row is a
// name and the types of its parameters, and the file that includes this defines COCL_UNAVAILABLE.

// clang-format off
// What a device is.
COCL_UNAVAILABLE(nvmlDeviceGetBrand, nvmlDevice_t, nvmlBrandType_t *)
COCL_UNAVAILABLE(nvmlDeviceGetArchitecture, nvmlDevice_t, nvmlDeviceArchitecture_t *)
COCL_UNAVAILABLE(nvmlDeviceGetSerial, nvmlDevice_t, char *, unsigned)
COCL_UNAVAILABLE(nvmlDeviceGetBoardPartNumber, nvmlDevice_t, char *, unsigned)
COCL_UNAVAILABLE(nvmlDeviceGetBoardId, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMultiGpuBoard, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceOnSameBoard, nvmlDevice_t, nvmlDevice_t, int *)
COCL_UNAVAILABLE(nvmlDeviceGetMinorNumber, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetVbiosVersion, nvmlDevice_t, char *, unsigned)
COCL_UNAVAILABLE(nvmlDeviceGetInforomImageVersion, nvmlDevice_t, char *, unsigned)
COCL_UNAVAILABLE(nvmlDeviceGetNumGpuCores, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMemoryBusWidth, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetBAR1MemoryInfo, nvmlDevice_t, nvmlBAR1Memory_t *)
COCL_UNAVAILABLE(nvmlDeviceGetHandleBySerial, const char *, nvmlDevice_t *)
COCL_UNAVAILABLE(nvmlDeviceGetAttributes_v2, nvmlDevice_t, nvmlDeviceAttributes_t *)
COCL_UNAVAILABLE(nvmlSystemGetDriverVersion, char *, unsigned)

// Modes.
COCL_UNAVAILABLE(nvmlDeviceGetPersistenceMode, nvmlDevice_t, nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceSetPersistenceMode, nvmlDevice_t, nvmlEnableState_t)
COCL_UNAVAILABLE(nvmlDeviceSetComputeMode, nvmlDevice_t, nvmlComputeMode_t)
COCL_UNAVAILABLE(nvmlDeviceSetEccMode, nvmlDevice_t, nvmlEnableState_t)
COCL_UNAVAILABLE(nvmlDeviceGetDisplayMode, nvmlDevice_t, nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceGetDisplayActive, nvmlDevice_t, nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceGetDriverModel_v2, nvmlDevice_t, nvmlDriverModel_t *,
                 nvmlDriverModel_t *)
COCL_UNAVAILABLE(nvmlDeviceGetGpuOperationMode, nvmlDevice_t, nvmlGpuOperationMode_t *,
                 nvmlGpuOperationMode_t *)
COCL_UNAVAILABLE(nvmlDeviceGetVirtualizationMode, nvmlDevice_t, nvmlGpuVirtualizationMode_t *)
COCL_UNAVAILABLE(nvmlDeviceGetAccountingMode, nvmlDevice_t, nvmlEnableState_t *)

// Heat.
COCL_UNAVAILABLE(nvmlDeviceGetTemperature, nvmlDevice_t, nvmlTemperatureSensors_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetTemperatureV, nvmlDevice_t, nvmlTemperature_t *)
COCL_UNAVAILABLE(nvmlDeviceGetTemperatureThreshold, nvmlDevice_t, nvmlTemperatureThresholds_t,
                 unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetNumFans, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetFanSpeed, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetFanSpeed_v2, nvmlDevice_t, unsigned, unsigned *)

// Power.
COCL_UNAVAILABLE(nvmlDeviceGetPowerUsage, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetTotalEnergyConsumption, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetPowerState, nvmlDevice_t, nvmlPstates_t *)
COCL_UNAVAILABLE(nvmlDeviceGetPerformanceState, nvmlDevice_t, nvmlPstates_t *)
COCL_UNAVAILABLE(nvmlDeviceGetEnforcedPowerLimit, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetPowerManagementMode, nvmlDevice_t, nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceGetPowerManagementLimit, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetPowerManagementDefaultLimit, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetPowerManagementLimitConstraints, nvmlDevice_t, unsigned *, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceSetPowerManagementLimit, nvmlDevice_t, unsigned)

// Clocks.
COCL_UNAVAILABLE(nvmlDeviceGetClock, nvmlDevice_t, nvmlClockType_t, nvmlClockId_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetApplicationsClock, nvmlDevice_t, nvmlClockType_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetDefaultApplicationsClock, nvmlDevice_t, nvmlClockType_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceSetApplicationsClocks, nvmlDevice_t, unsigned, unsigned)
COCL_UNAVAILABLE(nvmlDeviceResetApplicationsClocks, nvmlDevice_t)
COCL_UNAVAILABLE(nvmlDeviceSetGpuLockedClocks, nvmlDevice_t, unsigned, unsigned)
COCL_UNAVAILABLE(nvmlDeviceResetGpuLockedClocks, nvmlDevice_t)
COCL_UNAVAILABLE(nvmlDeviceSetMemoryLockedClocks, nvmlDevice_t, unsigned, unsigned)
COCL_UNAVAILABLE(nvmlDeviceResetMemoryLockedClocks, nvmlDevice_t)
COCL_UNAVAILABLE(nvmlDeviceGetSupportedGraphicsClocks, nvmlDevice_t, unsigned, unsigned *,
                 unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetSupportedMemoryClocks, nvmlDevice_t, unsigned *, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetAutoBoostedClocksEnabled, nvmlDevice_t, nvmlEnableState_t *,
                 nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceSetAutoBoostedClocksEnabled, nvmlDevice_t, nvmlEnableState_t)
COCL_UNAVAILABLE(nvmlDeviceGetAPIRestriction, nvmlDevice_t, nvmlRestrictedAPI_t,
                 nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceGetCurrentClocksEventReasons, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetSupportedClocksEventReasons, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetCurrentClocksThrottleReasons, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetSupportedClocksThrottleReasons, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetViolationStatus, nvmlDevice_t, nvmlPerfPolicyType_t,
                 nvmlViolationTime_t *)

// Use.
COCL_UNAVAILABLE(nvmlDeviceGetUtilizationRates, nvmlDevice_t, nvmlUtilization_t *)
COCL_UNAVAILABLE(nvmlDeviceGetEncoderUtilization, nvmlDevice_t, unsigned *, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetDecoderUtilization, nvmlDevice_t, unsigned *, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetProcessUtilization, nvmlDevice_t, nvmlProcessUtilizationSample_t *,
                 unsigned *, unsigned long long)
COCL_UNAVAILABLE(nvmlDeviceGetSamples, nvmlDevice_t, nvmlSamplingType_t, unsigned long long,
                 nvmlValueType_t *, unsigned *, nvmlSample_t *)
COCL_UNAVAILABLE(nvmlDeviceGetFieldValues, nvmlDevice_t, int, nvmlFieldValue_t *)
COCL_UNAVAILABLE(nvmlDeviceGetComputeRunningProcesses_v3, nvmlDevice_t, unsigned *,
                 nvmlProcessInfo_t *)
COCL_UNAVAILABLE(nvmlDeviceGetGraphicsRunningProcesses_v3, nvmlDevice_t, unsigned *,
                 nvmlProcessInfo_t *)
COCL_UNAVAILABLE(nvmlDeviceGetMPSComputeRunningProcesses_v3, nvmlDevice_t, unsigned *,
                 nvmlProcessInfo_t *)
COCL_UNAVAILABLE(nvmlSystemGetProcessName, unsigned, char *, unsigned)

// Errors and events.
COCL_UNAVAILABLE(nvmlDeviceGetTotalEccErrors, nvmlDevice_t, nvmlMemoryErrorType_t,
                 nvmlEccCounterType_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetMemoryErrorCounter, nvmlDevice_t, nvmlMemoryErrorType_t,
                 nvmlEccCounterType_t, nvmlMemoryLocation_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceGetRemappedRows, nvmlDevice_t, unsigned *, unsigned *, unsigned *,
                 unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetSupportedEventTypes, nvmlDevice_t, unsigned long long *)
COCL_UNAVAILABLE(nvmlDeviceRegisterEvents, nvmlDevice_t, unsigned long long, nvmlEventSet_t)
COCL_UNAVAILABLE(nvmlEventSetCreate, nvmlEventSet_t *)
COCL_UNAVAILABLE(nvmlEventSetWait_v2, nvmlEventSet_t, nvmlEventData_t *, unsigned)
COCL_UNAVAILABLE(nvmlEventSetFree, nvmlEventSet_t)

// Links, and nearness to processors.
COCL_UNAVAILABLE(nvmlDeviceGetCurrPcieLinkGeneration, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetCurrPcieLinkWidth, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMaxPcieLinkGeneration, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMaxPcieLinkWidth, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetPcieThroughput, nvmlDevice_t, nvmlPcieUtilCounter_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetPcieReplayCounter, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetNvLinkState, nvmlDevice_t, unsigned, nvmlEnableState_t *)
COCL_UNAVAILABLE(nvmlDeviceGetNvLinkVersion, nvmlDevice_t, unsigned, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetNvLinkCapability, nvmlDevice_t, unsigned, nvmlNvLinkCapability_t,
                 unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetNvLinkRemotePciInfo_v2, nvmlDevice_t, unsigned, nvmlPciInfo_t *)
COCL_UNAVAILABLE(nvmlDeviceGetNvLinkRemoteDeviceType, nvmlDevice_t, unsigned,
                 nvmlIntNvLinkDeviceType_t *)
COCL_UNAVAILABLE(nvmlDeviceGetP2PStatus, nvmlDevice_t, nvmlDevice_t, nvmlGpuP2PCapsIndex_t,
                 nvmlGpuP2PStatus_t *)
COCL_UNAVAILABLE(nvmlDeviceGetTopologyCommonAncestor, nvmlDevice_t, nvmlDevice_t,
                 nvmlGpuTopologyLevel_t *)
COCL_UNAVAILABLE(nvmlDeviceGetTopologyNearestGpus, nvmlDevice_t, nvmlGpuTopologyLevel_t, unsigned *,
                 nvmlDevice_t *)
COCL_UNAVAILABLE(nvmlDeviceGetGpuFabricInfo, nvmlDevice_t, nvmlGpuFabricInfo_t *)
COCL_UNAVAILABLE(nvmlDeviceGetGpuFabricInfoV, nvmlDevice_t, nvmlGpuFabricInfoV_t *)
COCL_UNAVAILABLE(nvmlDeviceGetCpuAffinity, nvmlDevice_t, unsigned, unsigned long *)
COCL_UNAVAILABLE(nvmlDeviceGetCpuAffinityWithinScope, nvmlDevice_t, unsigned, unsigned long *,
                 nvmlAffinityScope_t)
COCL_UNAVAILABLE(nvmlDeviceSetCpuAffinity, nvmlDevice_t)
COCL_UNAVAILABLE(nvmlDeviceClearCpuAffinity, nvmlDevice_t)
COCL_UNAVAILABLE(nvmlDeviceGetMemoryAffinity, nvmlDevice_t, unsigned, unsigned long *,
                 nvmlAffinityScope_t)
COCL_UNAVAILABLE(nvmlDeviceGetNumaNodeId, nvmlDevice_t, unsigned *)

// Partitions of a GPU.
COCL_UNAVAILABLE(nvmlDeviceGetMigMode, nvmlDevice_t, unsigned *, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMaxMigDeviceCount, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetMigDeviceHandleByIndex, nvmlDevice_t, unsigned, nvmlDevice_t *)
COCL_UNAVAILABLE(nvmlDeviceIsMigDeviceHandle, nvmlDevice_t, unsigned *)
COCL_UNAVAILABLE(nvmlDeviceGetDeviceHandleFromMigDeviceHandle, nvmlDevice_t, nvmlDevice_t *)
// clang-format on
