// expect error: class Config, static
class Config { }
class Program {
    static Config Config { get; set; }
    static void Main() { Config = new Config(); }
}
