// What every kernel of the lessons takes. Go includes this file too. Package kit gives the meaning of the fields.
#pragma once

enum { LESSON_TILE = 32 }; // samples along the side of a membrane's block

typedef struct {
    unsigned long long in, out, table;
    int threads, n, m;
    double scalar;
} LessonArguments;
