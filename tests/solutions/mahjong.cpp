// A right mahjong solution, as a contestant would write it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    map<char, array<int, 12>> held;
    for (string tile; cin >> tile;) held[tile[1]][tile[0] - '0']++;
    int best = 2;
    for (auto &[suit, count] : held)
        for (int rank = 1; rank <= 9; rank++) {
            best = min(best, 3 - count[rank]);
            if (rank <= 7) best = min(best, !count[rank] + !count[rank + 1] + !count[rank + 2]);
        }
    cout << best << endl;
}
