public class Colony {
    int columns;
    int rows;
    private boolean[] alive;

    public Colony(int columns, int rows) {
        this.columns = columns;
        this.rows = rows;
        alive = new boolean[columns * rows];
    }

    public boolean isAlive(int column, int row) {
        return alive[row * columns + column];
    }

    public void setAlive(int column, int row) {
        alive[row * columns + column] = true;
    }

    private void addOne(int[] tally, int column, int row, boolean wraps) {
        if (wraps) {
            if (column < 0) {
                column = columns - 1;
            } else if (column >= columns) {
                column = 0;
            }
            if (row < 0) {
                row = rows - 1;
            } else if (row >= rows) {
                row = 0;
            }
        } else if (column < 0 || column >= columns || row < 0 || row >= rows) {
            return;
        }
        tally[row * columns + column]++;
    }

    public void evolve(boolean wraps) {
        // every living cell adds one to the cells around it
        int[] tally = new int[alive.length];
        for (int i = 0; i < alive.length; i++) {
            if (alive[i]) {
                int column = i % columns;
                int row = i / columns;
                addOne(tally, column - 1, row - 1, wraps);
                addOne(tally, column, row - 1, wraps);
                addOne(tally, column + 1, row - 1, wraps);
                addOne(tally, column - 1, row, wraps);
                addOne(tally, column + 1, row, wraps);
                addOne(tally, column - 1, row + 1, wraps);
                addOne(tally, column, row + 1, wraps);
                addOne(tally, column + 1, row + 1, wraps);
            }
        }
        for (int i = 0; i < alive.length; i++) {
            if (alive[i] && tally[i] < 2) {
                alive[i] = false;
            } else if (alive[i] && tally[i] > 3) {
                alive[i] = false;
            } else if (!alive[i] && tally[i] == 3) {
                alive[i] = true;
            }
        }
    }
}
