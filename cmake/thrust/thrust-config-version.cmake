# The version that <thrust/version.h> reports. Every request is accepted: the user has asked for impel, and after a
# refusal CMake would silently go on to another Thrust.
set(PACKAGE_VERSION 2.8.5)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
