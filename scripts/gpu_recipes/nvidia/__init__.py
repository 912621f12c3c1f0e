"""What Python must know of CUDA: the driver, the probes, nvcc, and the frameworks' builds."""
