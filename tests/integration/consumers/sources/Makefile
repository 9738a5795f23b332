# A user with no CMake. All that impel asks for is the -I.
IMPEL := $(abspath $(VPATH)/../../../..)
CPPFLAGS += -std=c++17 -I$(IMPEL)/include/drop_in
KERNEL_COMPILER ?= $(CXX) -x c++

app: app.o kernels.o
	$(CXX) $(CXXFLAGS) $^ $(LDLIBS) -o $@

kernels.o: kernels.cu
	$(KERNEL_COMPILER) $(CPPFLAGS) $(KERNEL_FLAGS) -c $< -o $@
