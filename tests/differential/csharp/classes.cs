using System;
using System.Collections.Generic;
using System.Linq;
struct Cell {
    public int X, Y;
    public Cell(int x, int y) { X = x; Y = y; }
    public static Cell operator +(Cell a, Cell b) => new Cell(a.X + b.X, a.Y + b.Y);
    public override string ToString() => $"<{X},{Y}>";
}
interface IScored { int Score { get; } }
class Move : IComparable<Move>, IScored {
    public int Score { get; set; } = -1;
    public string Dir { get; private set; }
    public bool Good => Score > 2;
    public Move() : this("none") { }
    public Move(string dir) { Dir = dir; }
    public int CompareTo(Move other) { return other.Score.CompareTo(Score); }
    public virtual string Name() { return Dir + Score; }
}
class Loud : Move {
    public Loud() : base("loud") { }
    public override string Name() => base.Name().ToUpper();
}
class Board {
    private readonly int[,] cells = new int[2, 2];
    private int limit;
    public static int Made;
    static Board() { Made = 10; }
    public int Limit { get { return limit; } set { limit = Math.Min(value, 5); } }
    public int this[int x, int y] { get { return cells[x, y]; } set { cells[x, y] = value; } }
}
static class Extensions { public static int Twice(this int n) => 2 * n; }
class Program {
    static void Main() {
        Cell a = new Cell(1, 2), b = a;
        b.X = 5;
        var cells = new Cell[2];
        cells[0].Y = 7;
        Console.WriteLine(a + " " + (a + b) + cells[0] + cells[1] + new HashSet<Cell> { a, new Cell(1, 2) }.Count);
        var moves = new List<Move> { new Move("up") { Score = 3 }, new Move(), new Loud { Score = 9 } };
        moves.Sort();
        Move same = moves[0];
        same.Score++;
        Console.WriteLine(string.Join(",", moves.Select(m => m.Name() + m.Good)) + (same is Loud) + (same == moves[1]));
        var board = new Board { Limit = 9 };
        board[1, 0] = 4;
        board[1, 0] += board.Limit.Twice();
        Console.WriteLine(board[1, 0] + " " + Board.Made);
        try { throw new ArgumentException("bad"); } catch (Exception e) { Console.WriteLine(e.Message); }
    }
}
