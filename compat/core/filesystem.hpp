// Gemini's questions about files.
#pragma once

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <string>

bool file_exists(const std::string& path);

// In bytes. A missing file ends the job.
long file_size(const std::string& path);
