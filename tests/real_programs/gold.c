/* A right Gold Fetchers program that writes the report. */
#include <stdio.h>
#include <string.h>

char names[500][100];
int free_on[500], coins[500], distance[500], back_on[500], team[500][500], size, dwarves, pots, left, vault;

int main(int argc, char **argv) {
    FILE *config = fopen(argv[1], "r"), *report = fopen(argv[2], "w");
    fscanf(config, "%d %d", &size, &dwarves);
    for (int d = 0; d < dwarves; d++) fscanf(config, " %99[^\r\n]", names[d]);
    fscanf(config, "%d", &pots);
    for (int p = 0; p < pots; p++) {
        fscanf(config, "%d %d", &coins[p], &distance[p]);
        left += coins[p];
        back_on[p] = -1;
    }
    for (int day = 0; vault < left; day++) {
        fprintf(report, "%d", day);
        for (int p = 0; p < pots; p++) {
            int load = back_on[p] != day ? 0 : coins[p] < size ? coins[p] : size;
            coins[p] -= load;
            vault += load;
            fprintf(report, back_on[p] == day ? ",true" : ",false");
        }
        for (int p = 0; p < pots; p++) {
            int ready = 0;
            for (int d = 0; d < dwarves && coins[p] && back_on[p] <= day; d++)
                if (free_on[d] <= day) team[p][ready++] = d;
            if (ready >= size) back_on[p] = day + distance[p];
            for (int seat = 0; seat < size; seat++) {
                if (ready >= size) free_on[team[p][seat]] = back_on[p] + 2;
                fprintf(report, ",%s", ready >= size ? names[team[p][seat]] : "");
            }
        }
        fprintf(report, ",%d\n", vault);
    }
    return 0;
}
