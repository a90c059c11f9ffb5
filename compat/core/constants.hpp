// Sizes that Gemini's programs borrow for buffers of their own.
#pragma once

#define CHUNKSIZE 1048576
#define PAGESIZE 4096
