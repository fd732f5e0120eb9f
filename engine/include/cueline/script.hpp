#pragma once

// Animation written as C++20 coroutines, which a game steps through a Scheduler. Scripts cannot be scrubbed.

#include "cueline/script/coroutine.hpp"
#include "cueline/script/player_waits.hpp"
#include "cueline/script/scheduler.hpp"
#include "cueline/script/waits.hpp"
#include "cueline/values.hpp"
