// A right mahjong solution, as a contestant would write it.
import java.io.*;
import java.util.*;

public class Mahjong {
    static int[][] held = new int[128][12];

    static int solve(InputStream input) throws IOException {
        String line = new BufferedReader(new InputStreamReader(input)).readLine();
        for (String tile : line.split(" ")) held[tile.charAt(1)][tile.charAt(0) - '0']++;
        int best = 2;
        for (char suit : "mps".toCharArray())
            for (int rank = 1; rank <= 9; rank++) {
                int missing = 0;
                for (int step = 0; step < 3; step++) missing += held[suit][rank + step] == 0 ? 1 : 0;
                best = Math.min(best, Math.min(3 - held[suit][rank], rank <= 7 ? missing : 2));
            }
        return best;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(solve(System.in));
    }
}
