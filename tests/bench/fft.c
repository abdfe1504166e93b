/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The numeric kernel of the benchmark: a radix-2 Fourier transform, there and back, many times. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 1 << 16 };

static double real[POINTS], imaginary[POINTS], cosines[POINTS / 2], sines[POINTS / 2];

static void swap(double *values, int a, int b)
{
    double kept = values[a];
    values[a] = values[b];
    values[b] = kept;
}

static void transform(double *x, double *y)
{
    for (int i = 1, mirror = 0; i < POINTS; i++) {
        int bit = POINTS / 2;
        for (; mirror & bit; bit /= 2)
            mirror ^= bit;
        mirror |= bit;
        if (i < mirror) {
            swap(x, i, mirror);
            swap(y, i, mirror);
        }
    }
    for (int half = 1; half < POINTS; half *= 2) {
        for (int start = 0; start < POINTS; start += 2 * half) {
            for (int k = 0; k < half; k++) {
                int a = start + k;
                int b = a + half;
                int turn = k * (POINTS / 2 / half);
                double u = x[b] * cosines[turn] + y[b] * sines[turn];
                double v = y[b] * cosines[turn] - x[b] * sines[turn];
                x[b] = x[a] - u;
                y[b] = y[a] - v;
                x[a] += u;
                y[a] += v;
            }
        }
    }
}

int main(int argc, char **argv)
{
    for (int i = 0; i < POINTS; i++) {
        real[i] = i % 17;
        cosines[i / 2] = cos(M_PI * (i - i % 2) / POINTS);
        sines[i / 2] = sin(M_PI * (i - i % 2) / POINTS);
    }
    for (long round = strtol(argv[argc - 1], NULL, 10); round > 0; round--) {
        transform(real, imaginary);
        transform(imaginary, real);
        for (int i = 0; i < POINTS; i++) {
            real[i] /= POINTS;
            imaginary[i] /= POINTS;
        }
    }
    printf("%.3f\n", real[16]);
    return 0;
}
