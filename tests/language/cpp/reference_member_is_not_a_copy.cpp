struct Log {
    vector<int> &lines;
    Log(vector<int> &lines) : lines(lines) {}
};
int main() {
    vector<int> lines;
    Log log(lines);
    log.lines.push_back(1);
    cout << lines.size() << endl; // expect: 1
}
